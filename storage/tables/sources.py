"""The state of polling. Sources themselves are defined in the settings."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, Table, Text, UniqueConstraint, false

from storage.tables.base import Id, Json, Moment, metadata

sources = Table(
    "sources",
    metadata,
    Column("name", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),  # of its settings, to notice when they change
)

feeds = Table(
    "feeds",
    metadata,
    Column("id", Id, primary_key=True),
    Column("source", Text, ForeignKey("sources.name", ondelete="CASCADE"), nullable=False),
    Column("url", Text, nullable=False),
    Column("site", Text, nullable=False),
    Column("parent_id", Id, ForeignKey("feeds.id", ondelete="CASCADE")),  # a sitemap index or failing feed
    Column("depth", Integer, nullable=False, default=0),
    Column("etag", Text),
    Column("last_modified", Text),
    Column("seen", Json),  # the last listing, newest first: key -> a digest of its headline and times
    Column("interval_seconds", Float),
    Column("read_at", Moment),
    Column("newest_item_at", Moment),
    Column("unusable", Integer, nullable=False, default=0),  # items of the last listing with no real link
    Column("lists_more", Boolean, nullable=False, server_default=false()),  # than the feeds beside it
    UniqueConstraint("source", "url"),
    sqlite_autoincrement=True,
)

# Rate limits apply to a site. A worker locks its row while claiming jobs, so they hold across workers.
sites = Table(
    "sites",
    metadata,
    Column("name", Text, primary_key=True),
    Column("free_at", Moment),
    Column("delay_seconds", Float),  # unknown until the first visit has read robots.txt
    Column("just_polled", Boolean, nullable=False, default=False),
)
