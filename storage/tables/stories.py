"""What grouping remembers. Pruning ends by deleting the outlines and keys that it has left unused."""

from sqlalchemy import Column, ForeignKey, Index, Table

from storage.tables.articles import articles
from storage.tables.base import Id, Json, metadata

story_outlines = Table(
    "story_outlines",
    metadata,
    Column("story_id", Id, primary_key=True, autoincrement=False),
    Column("outline", Json, nullable=False),
)

# A term in a stretch of days. It lists only a few stories, which bounds the work for each article.
story_keys = Table(
    "story_keys",
    metadata,
    Column("key", Id, primary_key=True, autoincrement=False),
    Column("listing", Json, nullable=False),
)

# For telling reprints.
fingerprints = Table(
    "fingerprints",
    metadata,
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("fingerprint", Json, nullable=False),
)

Index(None, articles.c.story_id)
