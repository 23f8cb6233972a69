"""The job queue: a row for each unfinished piece of work. `claims` leases the rows to workers."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum
from functools import cache

from sqlalchemy import ColumnElement, Connection, Insert, and_, bindparam, delete, select, true, update

from storage.database.bulk import among, numbers
from storage.database.connection import now
from storage.database.dialects import Dialect, dialect_of
from storage.database.upsert import upserting
from storage.tables.articles import articles
from storage.tables.work import jobs

LOCAL = ""  # the site of work that needs no network
_UNHELD = {"holder": None, "leased_until": None}
_UNTRIED = {"failures": 0, "crashes": 0, "parked": False, "cause": None, "detail": None}
_AFRESH = ("site", "priority", "due_at", *_UNHELD, *_UNTRIED)
_CHANGE = update(jobs).where(jobs.c.id == bindparam("job_id"))
_FINISH = delete(jobs).where(among(jobs.c.id))
_CANCEL = delete(jobs).where(jobs.c.kind.in_(bindparam("kinds")), among(jobs.c.subject))


class Kind(StrEnum):
    POLL = "poll"
    CRAWL = "crawl"
    FETCH = "fetch"
    ANALYSE = "analyse"
    RUN = "run"
    DELIVER = "deliver"


class Priority(IntEnum):
    FRESH = 0
    ARCHIVE = 1
    BATCH = 2
    BACKFILL = 3


@dataclass(frozen=True, slots=True)
class Job:
    id: int
    kind: str
    subject: int
    run_id: int
    site: str
    failures: int
    crashes: int
    cause: str | None


@dataclass(frozen=True, slots=True)
class JobFailure:
    """Why a job failed, and when to retry it (None for never). A parked job is reported as stuck."""

    cause: str
    detail: str
    due_at: datetime | None
    parked: bool
    first: bool = False  # restart the count of failures at 1


def enqueue(
    connection: Connection,
    kind: Kind,
    subjects: Iterable[int],
    *,
    site: str = LOCAL,
    priority: Priority = Priority.FRESH,
    run_id: int = 0,
    due_at: datetime | None = None,
) -> None:
    """Enqueue jobs. An existing job is reset and its lease revoked."""
    if ids := list(dict.fromkeys(subjects)):
        row = {
            "kind": kind.value,
            "run_id": run_id,
            "site": site,
            "priority": int(priority),
            "due_at": due_at or now(),
        }
        given = {f"new_{name}": value for name, value in (row | _UNHELD | _UNTRIED).items()}
        connection.execute(_enqueueing(dialect_of(connection)), {"ids": ids, **given})


@cache
def _enqueueing(dialect: Dialect) -> Insert:
    columns = jobs.c["kind", "run_id", *_AFRESH]
    rows = numbers("ids").add_columns(*(bindparam(f"new_{one.name}", type_=one.type) for one in columns))
    statement = upserting(dialect, jobs, ("subject", "kind", "run_id"), _AFRESH)
    # SQLite needs a WHERE to tell ON CONFLICT from a join's ON.
    return statement.from_select([jobs.c.subject, *columns], rows.where(true()))


def finish(connection: Connection, done: Collection[Job]) -> None:
    if done:
        connection.execute(_FINISH, {"ids": [job.id for job in done]})


def cancel(connection: Connection, kinds: Collection[Kind], subjects: Collection[int]) -> None:
    if subjects:
        connection.execute(_CANCEL, {"kinds": list(kinds), "ids": list(subjects)})


def repeat(connection: Connection, job: Job, due_at: datetime) -> None:
    """Schedule a job that succeeded to run again."""
    connection.execute(_CHANGE, {"job_id": job.id, "due_at": due_at, **_UNHELD, **_UNTRIED})


def fail(connection: Connection, job: Job, failure: JobFailure) -> None:
    connection.execute(
        _CHANGE,
        {
            "job_id": job.id,
            "failures": 1 if failure.first else job.failures + 1,
            "crashes": 0,  # it failed normally, so earlier crashes were not its doing
            "cause": failure.cause,
            "detail": failure.detail,
            "due_at": failure.due_at,
            "parked": failure.parked,
            **_UNHELD,
        },
    )


def retry_failed(
    connection: Connection,
    *,
    source: str | None = None,
    kinds: Collection[Kind] = (),
    causes: Collection[str] = (),
    article_ids: Collection[int] = (),
) -> int:
    """Make failed jobs due now, and reset their failure counts. Returns how many."""
    about_articles = jobs.c.kind.in_([Kind.FETCH, Kind.ANALYSE])
    chosen: list[ColumnElement[bool]] = [jobs.c.cause.is_not(None), jobs.c.holder.is_(None)]
    if kinds:
        chosen.append(jobs.c.kind.in_(kinds))
    if causes:
        chosen.append(jobs.c.cause.in_(causes))
    if article_ids:
        chosen.append(and_(about_articles, jobs.c.subject.in_(article_ids)))
    if source is not None:
        its_source = select(articles.c.source).where(articles.c.id == jobs.c.subject).scalar_subquery()
        chosen.append(and_(about_articles, its_source == source))
    making_due = update(jobs).where(*chosen).values(due_at=now())
    # A feed counts as failing until a poll succeeds, so its job keeps its record.
    polls = connection.execute(making_due.where(jobs.c.kind == Kind.POLL)).rowcount
    return polls + connection.execute(making_due.where(jobs.c.kind != Kind.POLL).values(_UNTRIED)).rowcount


def restart_polls(connection: Connection, feed_ids: Collection[int]) -> None:
    """Make these feeds' polls due now, and revoke their leases. Their failures stay on record."""
    statement = update(jobs).where(jobs.c.kind == Kind.POLL, among(jobs.c.subject))
    connection.execute(statement.values(due_at=now(), **_UNHELD), {"ids": list(feed_ids)})


def make_due(
    connection: Connection, kind: Kind, site: str | None = None, *, up_to: Priority = Priority.BACKFILL
) -> None:
    """Make delayed jobs due now, keeping their failure counts. Jobs with no due time are left alone."""
    moment = now()
    delayed = jobs.c.kind == kind, jobs.c.due_at > moment, jobs.c.priority <= int(up_to)
    statement = update(jobs).where(*delayed).values(due_at=moment)
    connection.execute(statement if site is None else statement.where(jobs.c.site == site))
