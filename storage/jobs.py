"""The queue: a row for each piece of work that is owed. `claims` hands the rows to workers."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum

from sqlalchemy import ColumnElement, Connection, and_, delete, select, update

from storage.database import now
from storage.tables.articles import articles
from storage.tables.sources import sites
from storage.tables.work import jobs
from storage.upsert import upsert

LOCAL = ""  # the site of work that needs no network
_UNHELD = {"holder": None, "leased_until": None}
_UNTRIED = {"failures": 0, "crashes": 0, "parked": False, "cause": None, "detail": None}


class Kind(StrEnum):
    POLL = "poll"
    FETCH = "fetch"
    ANALYSE = "analyse"
    RUN = "run"
    DELIVER = "deliver"


class Priority(IntEnum):
    FRESH = 0
    ARCHIVE = 1
    BATCH = 2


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
class Setback:
    """Why a job failed, and what follows. A parked job with a due time is still tried, but rarely."""

    cause: str
    detail: str
    due_at: datetime | None
    parked: bool
    first: bool = False  # the count of failures starts again with this one


def enqueue(
    connection: Connection,
    kind: Kind,
    subjects: Iterable[int],
    *,
    site: str = LOCAL,
    priority: Priority = Priority.FRESH,
    run_id: int = 0,
) -> None:
    """Owe this work. If it is owed already it starts afresh, and whoever holds it can no longer commit."""
    fresh = {"site": site, "priority": int(priority), "due_at": now(), **_UNHELD, **_UNTRIED}
    rows = [{"kind": kind.value, "subject": subject, "run_id": run_id, **fresh} for subject in subjects]
    if rows:
        upsert(connection, sites, [{"name": site}])
        upsert(connection, jobs, rows, key=("kind", "subject", "run_id"), update=tuple(fresh))


def finish(connection: Connection, done: Collection[Job]) -> None:
    if done:
        connection.execute(delete(jobs).where(jobs.c.id.in_([job.id for job in done])))


def cancel(connection: Connection, kinds: Collection[Kind], subjects: Collection[int]) -> None:
    connection.execute(delete(jobs).where(jobs.c.kind.in_(kinds), jobs.c.subject.in_(subjects)))


def repeat(connection: Connection, job: Job, due_at: datetime) -> None:
    """The job went well, and is due again later."""
    connection.execute(update(jobs).where(jobs.c.id == job.id), {"due_at": due_at, **_UNHELD, **_UNTRIED})


def fail(connection: Connection, job: Job, setback: Setback) -> None:
    connection.execute(
        update(jobs).where(jobs.c.id == job.id),
        {
            "failures": 1 if setback.first else job.failures + 1,
            "crashes": 0,  # it came to an orderly end, so it was not what killed the worker
            "cause": setback.cause,
            "detail": setback.detail.replace("\0", "")[:1000],
            "due_at": setback.due_at,
            "parked": setback.parked,
            **_UNHELD,
        },
    )


def revive(
    connection: Connection,
    *,
    source: str | None = None,
    causes: Collection[str] = (),
    article_ids: Collection[int] = (),
) -> int:
    """Make failed jobs due now, with a clean record. Returns how many."""
    about_articles = jobs.c.kind.in_([Kind.FETCH, Kind.ANALYSE])
    chosen: list[ColumnElement[bool]] = [jobs.c.cause.is_not(None), jobs.c.holder.is_(None)]
    if causes:
        chosen.append(jobs.c.cause.in_(causes))
    if article_ids:
        chosen.append(and_(about_articles, jobs.c.subject.in_(article_ids)))
    if source is not None:
        its_source = select(articles.c.source).where(articles.c.id == jobs.c.subject).scalar_subquery()
        chosen.append(and_(about_articles, its_source == source))
    return connection.execute(update(jobs).where(*chosen).values(due_at=now(), **_UNTRIED)).rowcount


def hasten(connection: Connection, kind: Kind, site: str | None = None) -> None:
    """Make waiting jobs due now, keeping their record. Those parked for good stay so."""
    moment = now()
    statement = update(jobs).where(jobs.c.kind == kind, jobs.c.due_at > moment).values(due_at=moment)
    connection.execute(statement if site is None else statement.where(jobs.c.site == site))
