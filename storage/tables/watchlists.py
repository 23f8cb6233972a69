"""The stories that each watchlist has matched, and the outbox of messages."""

from sqlalchemy import Column, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from storage.tables.base import Id, Json, Moment, metadata

# A match outlives its article, so that a story is not announced again once its first report is pruned.
matches = Table(
    "watchlist_matches",
    metadata,
    Column("story_id", Id, primary_key=True),
    Column("watchlist", Text, primary_key=True),
    Column("article_id", Id, ForeignKey("articles.id", ondelete="SET NULL"), index=True),
    Column("matched_at", Moment, nullable=False, index=True),
    Index(None, "watchlist", "matched_at"),
)

# One message. It has its own copy of the content, so its articles may be changed or pruned.
deliveries = Table(
    "deliveries",
    metadata,
    Column("id", Id, primary_key=True),
    Column("destination", Text, nullable=False),
    Column("key", Text, nullable=False),  # the id that the receiver sees
    Column("watchlist", Text),  # of its alerts; null for a ready-made message such as a digest
    Column("alerts", Integer, nullable=False),
    Column("subject", Text, nullable=False),
    Column("content", Json),  # dropped once it is sent
    Column("created_at", Moment, nullable=False, index=True),
    Column("sealed_at", Moment),  # set at the first attempt; until then, further alerts may be added
    Column("sent_at", Moment),
    Column("remark", Text),  # such as a recipient whom the mail server refused
    UniqueConstraint("destination", "key"),
    Index(None, "destination", "watchlist", "sealed_at"),
    Index(None, "destination", "sent_at"),
    sqlite_autoincrement=True,
)
