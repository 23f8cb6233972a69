"""The corrections in force, as examples to train or score a tone model on."""

from collections.abc import Iterator

from sqlalchemy import func, select

from ringkas.tone.examples import LabelledText
from storage.database.bulk import among
from storage.database.connection import Database
from storage.filters import Filters
from storage.search.conditions import matching
from storage.tables.articles import articles, bodies
from storage.tables.tone import tone_corrections

_CHUNK = 500
_IN_FORCE = (
    select(func.max(tone_corrections.c.id))
    .join(articles)
    .where(tone_corrections.c.undone_at.is_(None))
    .group_by(*tone_corrections.c["article_id", "subject_key"])
)
_EXAMPLES = (
    select(*bodies.c["text", "sentences"], articles.c.title, *tone_corrections.c["tone", "subject"])
    .select_from(tone_corrections.join(articles).join(bodies))
    .where(among(tone_corrections.c.id))
    .order_by(tone_corrections.c.id)
)


def corrected_texts(database: Database, filters: Filters) -> Iterator[LabelledText]:
    """Of the matching articles. No transaction stays open between chunks."""
    with database.read() as connection:
        ids = sorted(connection.scalars(_IN_FORCE.where(*matching(connection, filters))))
    for start in range(0, len(ids), _CHUNK):
        with database.read() as connection:
            chunk = connection.execute(_EXAMPLES, {"ids": ids[start : start + _CHUNK]}).all()
        yield from (
            LabelledText(row.sentences or row.text, row.title, row.tone, row.subject) for row in chunk
        )
