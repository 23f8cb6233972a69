"""Saved watchlists, the history of every watchlist, and the outbox of messages."""

from sqlalchemy import Column, Float, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from storage.tables.base import Id, Json, Moment, metadata

# Those saved from the page or the API. Others are in the settings, so the tables below refer to a
# watchlist by name, with no foreign key.
watchlists = Table(
    "watchlists",
    metadata,
    Column("name", Text, primary_key=True),
    Column("definition", Text, nullable=False),  # JSON, with the keys of a `[[watchlists]]` entry
)

# Articles that a person has marked irrelevant.
marks = Table(
    "watchlist_marks",
    metadata,
    Column("id", Id, primary_key=True),
    Column("watchlist", Text, nullable=False),
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("marked_at", Moment, nullable=False),
    UniqueConstraint("watchlist", "article_id"),
    sqlite_autoincrement=True,
)

# Sudden rises in volume.
spikes = Table(
    "watchlist_spikes",
    metadata,
    Column("id", Id, primary_key=True),
    Column("watchlist", Text, nullable=False),
    Column("since", Moment, nullable=False),
    Column("until", Moment, nullable=False),
    Column("articles", Integer, nullable=False),
    Column("usual", Float, nullable=False),
    Index(None, "watchlist", "until"),
    sqlite_autoincrement=True,
)

# The stories that have been announced. A row outlives its article, so pruning causes no second alert.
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
