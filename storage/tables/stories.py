"""The state of story clustering. An `outline` is a story's centroid."""

from sqlalchemy import Column, ForeignKey, Index, Table

from storage.tables.articles import articles
from storage.tables.base import Id, Json, metadata

story_outlines = Table(
    "story_outlines",
    metadata,
    Column("story_id", Id, primary_key=True, autoincrement=False),
    Column("outline", Json, nullable=False),
)

# An inverted index from a term in a period to its latest few stories, which bounds the work per article.
story_keys = Table(
    "story_keys",
    metadata,
    Column("key", Id, primary_key=True, autoincrement=False),
    Column("listing", Json, nullable=False),
)

# For detecting reprints.
fingerprints = Table(
    "fingerprints",
    metadata,
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("fingerprint", Json, nullable=False),
)

Index(None, articles.c.story_id)
