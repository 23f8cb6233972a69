"""The job queue, schedules, and the runs that schedules and people started."""

from sqlalchemy import Boolean, Column, Index, Integer, Table, Text, UniqueConstraint

from storage.tables.base import Id, Json, MessageText, Moment, metadata

# A row is deleted when its job is done, so the queue's cost does not depend on the archive's size.
jobs = Table(
    "jobs",
    metadata,
    Column("id", Id, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("subject", Id, nullable=False),  # the id of a feed, crawl, article, run or delivery, by kind
    Column("run_id", Id, nullable=False),  # the batch that asked for it, or 0
    Column("site", Text, nullable=False),  # empty for work that needs no network
    Column("priority", Integer, nullable=False),
    Column("due_at", Moment),  # null once it is parked for good
    Column("holder", Text),
    Column("leased_until", Moment),
    Column("failures", Integer, nullable=False, default=0),
    Column("crashes", Integer, nullable=False, default=0),
    Column("parked", Boolean, nullable=False, default=False),
    Column("cause", Text),
    Column("detail", MessageText),
    Column("left_site", Boolean),  # its holder has made its request, and only has the answer to store
    UniqueConstraint("subject", "kind", "run_id"),  # subject first, so that planners prefer the next index
    Index(None, "site", "kind", "priority", "due_at"),
    Index(None, "run_id", "parked"),
    sqlite_autoincrement=True,
)

schedules = Table(
    "schedules",
    metadata,
    Column("name", Text, primary_key=True),
    Column("cron", Text, nullable=False),  # with its time zone
    Column("next_at", Moment, nullable=False),
)

runs = Table(
    "runs",
    metadata,
    Column("id", Id, primary_key=True),
    Column("job", Text, nullable=False),  # batch, export, backup, prune or digest
    Column("schedule", Text),
    Column("parameters", Json, nullable=False),
    Column("state", Text, nullable=False),  # running, done, failed or cancelled
    Column("total", Integer),
    Column("done", Integer, nullable=False, default=0),
    Column("failed", Integer, nullable=False, default=0),
    Column("cursor", Id, nullable=False, default=0),  # a batch has queued the articles up to this id
    Column("outcome", Text),  # in English, for those who read this table in SQL
    Column("started_at", Moment, nullable=False),
    Column("finished_at", Moment),
    Column("outcome_message", MessageText),  # the same, translatable; null in rows of release 0.1.0
    Index(None, "schedule", "id"),
    Index(None, "state"),
    sqlite_autoincrement=True,
)
