"""People, organizations and places, the articles that name them, and quotations.

Articles are found by name through the full-text index (see `storage.search.name_terms`), so the two large
tables need no index besides their primary key. They hold only the current results.
"""

from sqlalchemy import Boolean, Column, ForeignKey, Integer, SmallInteger, Table, Text, UniqueConstraint

from storage.tables import articles  # noqa: F401  (the table that these refer to)
from storage.tables.base import Id, metadata

# An entity is a tree of names. Its id is that of the root, and so is the name that it is shown by.
names = Table(
    "names",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False),  # see ringkas.entities.keys
    Column("kind", Text, nullable=False),
    Column("region", Text, nullable=False),  # a place's code, or empty
    Column("name", Text, nullable=False),  # the best spelling seen
    Column("parent_id", Integer),  # the name that it was joined to
    Column("root_id", Integer, index=True),  # null for a root
    Column("decided", Boolean, nullable=False),  # a user set `parent_id`, so analysis leaves it alone
    UniqueConstraint("key", "kind", "region"),
    sqlite_autoincrement=True,
)

# How many articles used one name as short for another.
short_forms = Table(
    "short_forms",
    metadata,
    Column("short_id", Integer, primary_key=True),
    Column("full_id", Integer, primary_key=True),
    Column("articles", Integer, nullable=False),
    sqlite_with_rowid=False,
)

article_names = Table(
    "article_names",
    metadata,
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("name_id", Integer, primary_key=True),
    Column("mentions", Integer, nullable=False),
    Column("confidence", SmallInteger, nullable=False),  # in thousandths
    Column("about", Boolean, nullable=False),
    Column("forms", Text),  # its spellings here, a line each; null if only as its key in title case
    sqlite_with_rowid=False,
)

quotations = Table(
    "quotations",
    metadata,
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),  # in reading order, from 0
    Column("name_id", Integer),  # the speaker; null where that is unsure
    Column("direct", Boolean, nullable=False),
    Column("role", Text),
    Column("text", Text, nullable=False),
)
