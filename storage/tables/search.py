"""The search index, derived from other tables: triggers write `entries`, and `index_articles` `texts`."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import Column, Float, ForeignKey, Index, MetaData, Table, Text

from storage.database.dialects.compression import CompressedText
from storage.tables.base import Id, metadata

FACETS = ("topic", "source", "region", "section", "tone", "methods")

# One narrow row for each analysed article, with all that filters and counts look at.
entries = Table(
    "search_entries",
    metadata,
    Column("key", Id, primary_key=True, autoincrement=False),  # see key_at
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), nullable=False, unique=True),
    Column("source", Text, nullable=False),
    Column("region", Text),
    Column("section", Text),
    Column("topic", Text),  # the label, where there is one
    Column("confidence", Float),  # 1 where there is a label
    Column("tone", Text),  # the corrected one, where there is one
    Column("methods", Text, nullable=False),  # the names of its summaries' methods, each between spaces
    # Covering indexes: each has every filtered column, and is ordered by time within its first.
    *(
        Index(
            f"ix_search_entries_{facet}",
            *(facet, "key", *(other for other in FACETS if other != facet), "confidence"),
        )
        for facet in FACETS
    ),
    info={"derived": True},
)

# These two differ between the databases, so they stay out of the metadata that is copied and compared.
_own = MetaData()
texts = Table("search_texts", _own, Column("key", Id), Column("terms", CompressedText))
# FTS5 over `texts`. On PostgreSQL, a GIN index of this name takes its place.
words = Table("search_words", _own, Column("rowid", Id), Column("search_words", Text))

_EPOCH = datetime(1900, 1, 1, tzinfo=UTC)
_ID_BITS = 30
LAST_KEY = 2**63 - 1


def key_at(moment: datetime) -> int:
    """The lowest key of that second.

    A key is an article's time and then its id, so the full-text index itself runs in order of time.
    """
    return max(0, min((moment - _EPOCH) // timedelta(seconds=1) << _ID_BITS, LAST_KEY))


def moment_of(key: int) -> datetime:
    return _EPOCH + timedelta(seconds=key >> _ID_BITS)
