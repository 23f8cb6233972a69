"""What grouping remembers of each article, and the keys by which the next report of its event finds it."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Table

from storage.tables.articles import articles
from storage.tables.base import Id, Json, metadata

story_members = Table(
    "story_members",
    metadata,
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("signature", Json, nullable=False),
    Column("outline", Json),  # of the story once this article had joined; null for the article that began it
    Column(
        "wording_id", Id, nullable=False
    ),  # shared by near-verbatim copies: the id of the first one stored
)

# A key holds only its latest article. That bounds the candidates, however many articles share a day.
story_keys = Table(
    "story_keys",
    metadata,
    Column("key", Id, primary_key=True, autoincrement=False),
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("uses", BigInteger, nullable=False),  # how many stories began with it
)

Index(None, articles.c.story_id, articles.c.dated_at)
