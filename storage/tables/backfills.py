"""Past periods that are collected from a source's archive: on request, or to fill a gap in a feed."""

from sqlalchemy import Boolean, Column, Date, ForeignKey, Integer, Table, Text, UniqueConstraint, false

from storage.tables.base import Id, Json, MessageText, Moment, metadata

backfills = Table(
    "backfills",
    metadata,
    Column("id", Id, primary_key=True),
    Column("source", Text, nullable=False),
    Column("first_day", Date, nullable=False),
    Column("last_day", Date, nullable=False),
    Column("state", Text, nullable=False, index=True),  # see storage.ingestion.backfills.State
    Column("started_at", Moment, nullable=False),
    # Only for a gap: the feed that overflowed, the time that it skipped, and why that could not be filled.
    Column("feed", Text),
    Column("gap_start", Moment),
    Column("gap_end", Moment),  # null if the feed states no times
    Column("reason", MessageText),
    sqlite_autoincrement=True,
)

# How far a backfill has read each index and sitemap. Each has a crawl job until it is done.
crawls = Table(
    "crawls",
    metadata,
    Column("id", Id, primary_key=True),
    Column("backfill_id", Id, ForeignKey("backfills.id", ondelete="CASCADE"), nullable=False),
    Column("url", Text, nullable=False),  # for an index, its template
    Column("site", Text, nullable=False),
    Column("depth", Integer, nullable=False),  # below the sitemap index that the settings name
    Column("day", Date),  # the day and page of an index to read next; null for a sitemap
    Column("page", Integer, nullable=False),
    Column("seen", Json, nullable=False),  # the keys on the day's first page and on the previous one
    Column("listed", Integer, nullable=False),
    Column("undated", Integer, nullable=False),  # links that were left out because they state no date
    Column("reached", Boolean, nullable=False),  # whether it goes back to the start of the period
    # Whether a sitemap goes on to the end of the gap.
    Column("up_to_date", Boolean, nullable=False, server_default=false()),
    # Whether an index's previous page was full, and linked to the next.
    Column("promised", Boolean, nullable=False, server_default=false()),
    Column("problem", MessageText),  # why the latest page that failed could not be read
    Column("failed_days", Json, nullable=False),  # of a dated index
    Column("done", Boolean, nullable=False),
    UniqueConstraint("backfill_id", "url"),
    sqlite_autoincrement=True,
)

# What a requested backfill has found. A key follows its article through merging and pruning.
backfill_items = Table(
    "backfill_items",
    metadata,
    Column("backfill_id", Id, ForeignKey("backfills.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("day", Text),  # as the listing gave it: 2026-08-12
    sqlite_with_rowid=False,
)
