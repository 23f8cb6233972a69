"""The facts behind `ringkas status` and the metrics."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Select, and_, case, func, select

from storage.database.connection import now
from storage.queue.jobs import Kind, Priority
from storage.tables.articles import articles
from storage.tables.sources import feeds, sites
from storage.tables.work import jobs

_RECENT = 50  # articles of each source whose fetch outcomes are checked
_TIMED = 1000


@dataclass(frozen=True, slots=True)
class FeedState:
    source: str
    url: str
    site: str
    named: bool  # listed in the settings, and not found through a sitemap index or a failing feed
    read_at: datetime | None
    newest_item_at: datetime | None
    interval_seconds: float | None
    unusable: int
    priority: int
    due_at: datetime | None
    site_free_at: datetime | None
    failures: int
    cause: str | None
    detail: str | None


@dataclass(frozen=True, slots=True)
class FetchOutcome:
    """How fetching one article went. Only `stored_at` is set while it is queued."""

    stored_at: datetime
    extractor: str | None
    teaser_reason: str | None
    fetched_at: datetime | None
    analysed_at: datetime | None


@dataclass(frozen=True, slots=True)
class Backlog:
    kind: str
    waiting: int
    oldest_seconds: float
    oldest_fresh_seconds: float  # leaving out imports, batches, backfills and a sitemap's old entries


@dataclass(frozen=True, slots=True)
class FailureCount:
    kind: str
    cause: str
    retrying: int
    parked: int
    example: str | None


@dataclass(frozen=True, slots=True)
class Parked:
    kind: str
    article_id: int
    url: str | None
    cause: str
    detail: str | None
    next_try_at: datetime | None


def article_count(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(articles)).scalar_one()


def feed_states(connection: Connection) -> list[FeedState]:
    statement: Select[*tuple[Any, ...]] = (
        select(
            *feeds.c["source", "url", "site"],
            feeds.c.parent_id.is_(None),
            *feeds.c["read_at", "newest_item_at", "interval_seconds", "unusable"],
            *jobs.c["priority", "due_at"],
            sites.c.free_at,
            *jobs.c["failures", "cause", "detail"],
        )
        .join_from(feeds, jobs, and_(jobs.c.kind == Kind.POLL, jobs.c.subject == feeds.c.id))
        .outerjoin(sites, sites.c.name == feeds.c.site)
        .order_by(feeds.c.id)
    )
    return [FeedState(*row) for row in connection.execute(statement)]


def recent_outcomes(connection: Connection, source: str) -> list[FetchOutcome]:
    """Newest first."""
    columns = articles.c["stored_at", "extractor", "teaser_reason", "fetched_at", "analysed_at"]
    statement = select(*columns).filter_by(source=source, origin="feed")
    return [
        FetchOutcome(*row)
        for row in connection.execute(statement.order_by(articles.c.id.desc()).limit(_RECENT))
    ]


def backlog(connection: Connection) -> list[Backlog]:
    """The work that is due, by kind."""
    moment = now()
    fresh = case((jobs.c.priority == int(Priority.FRESH), jobs.c.due_at))
    statement = (
        select(jobs.c.kind, func.count(), func.min(jobs.c.due_at), func.min(fresh))
        .where(jobs.c.due_at <= moment, ~jobs.c.parked)
        .group_by(jobs.c.kind)
    )
    found = {
        kind: Backlog(kind, count, *((moment - (time or moment)).total_seconds() for time in times))
        for kind, count, *times in connection.execute(statement)
    }
    return [found.get(kind, Backlog(kind.value, 0, 0, 0)) for kind in Kind]


def fresh_fetches(connection: Connection) -> dict[str, tuple[int, datetime]]:
    """For each source, how many fresh articles wait for their pages, and since when."""
    due = jobs.c.kind == Kind.FETCH, jobs.c.priority == int(Priority.FRESH), jobs.c.due_at <= now()
    statement = (
        select(articles.c.source, func.count(), func.min(jobs.c.due_at))
        .join_from(jobs, articles, articles.c.id == jobs.c.subject)
        .where(*due, ~jobs.c.parked)
        .group_by(articles.c.source)
    )
    return {source: (count, since) for source, count, since in connection.execute(statement)}


def failures(connection: Connection) -> list[FailureCount]:
    counts = (func.count().filter(~jobs.c.parked), func.count().filter(jobs.c.parked))
    statement = select(jobs.c.kind, jobs.c.cause, *counts, func.max(jobs.c.detail)).where(
        jobs.c.cause.is_not(None)
    )
    rows = connection.execute(statement.group_by(jobs.c.kind, jobs.c.cause).order_by(func.count().desc()))
    return [FailureCount(*row) for row in rows]


def kept_teasers(connection: Connection, since: datetime) -> dict[str, int]:
    """How many articles stored since then are teasers because their pages failed, by source."""
    statement = (
        select(articles.c.source, func.count())
        .join_from(jobs, articles, articles.c.id == jobs.c.subject)
        .where(jobs.c.kind == Kind.FETCH, jobs.c.parked)
        .where(articles.c.content == "teaser", articles.c.stored_at >= since)
        .group_by(articles.c.source)
        .order_by(articles.c.source)
    )
    return {row[0]: row[1] for row in connection.execute(statement)}


def parked_articles(connection: Connection, limit: int) -> list[Parked]:
    """Newest first."""
    statement = (
        select(jobs.c.kind, *articles.c["id", "url"], *jobs.c["cause", "detail", "due_at"])
        .join_from(jobs, articles, articles.c.id == jobs.c.subject)
        .where(jobs.c.parked, jobs.c.kind.in_([Kind.FETCH, Kind.ANALYSE]))
    )
    return [Parked(*row) for row in connection.execute(statement.order_by(jobs.c.id.desc()).limit(limit))]


def delays(connection: Connection) -> list[float]:
    """Seconds from publication to summary, for the latest articles from feeds, corrected ones aside."""
    latest = (
        select(articles).order_by(articles.c.dated_at.desc(), articles.c.id.desc()).limit(_TIMED).subquery()
    )
    statement = select(latest.c.published_at, latest.c.analysed_at).where(
        latest.c.origin == "feed", latest.c.revision <= 1
    )
    rows = connection.execute(statement)
    return [
        max((analysed - published).total_seconds(), 0)
        for published, analysed in rows
        if published and analysed
    ]
