"""Backfills and their crawls. A gap is a backfill that a poll started, so it has a `feed`."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from ringkas.errors import NotFoundError
from storage.database.connection import lock_intake
from storage.filters import LARGEST_ID
from storage.queue import jobs
from storage.queue.jobs import Kind, Priority
from storage.tables.backfills import backfills, crawls

IS_GAP = backfills.c.feed.is_not(None)


class State(StrEnum):
    LISTING = "listing"  # its indexes and sitemaps are being read
    LISTED = "listed"
    CANCELLED = "cancelled"
    # A gap ends in one of these instead:
    FILLED = "filled"
    UNFILLED = "unfilled"
    DISMISSED = "dismissed"


@dataclass(frozen=True, slots=True, kw_only=True)
class Backfill:
    source: str
    first_day: date
    last_day: date
    started_at: datetime
    state: str = State.LISTING
    feed: str | None = None
    gap_start: datetime | None = None
    gap_end: datetime | None = None
    reason: str | None = None
    id: int = 0  # given by the store

    @property
    def priority(self) -> Priority:
        return Priority.ARCHIVE if self.feed else Priority.BACKFILL


@dataclass(frozen=True, slots=True, kw_only=True)
class Crawl:
    """How far one index or sitemap has been read. The table explains the fields."""

    url: str
    site: str
    depth: int = 0
    day: date | None = None
    page: int = 1
    seen: Sequence[Sequence[str]] = ()
    listed: int = 0
    undated: int = 0
    reached: bool = False
    up_to_date: bool = False
    promised: bool = False
    problem: str | None = None
    failed_days: Sequence[str] = ()
    done: bool = False
    backfill_id: int = 0
    id: int = 0


def add(connection: Connection, backfill: Backfill) -> Backfill:
    lock_intake(connection)
    return Backfill(
        **connection.execute(insert(backfills).returning(backfills), _row(backfill)).one()._mapping
    )


def load(connection: Connection, backfill_id: int) -> Backfill:
    if 0 < backfill_id <= LARGEST_ID and (found := find(connection, id=backfill_id)):
        return found[0]
    raise NotFoundError("there is no backfill {id}; `ringkas status` lists them", id=backfill_id)


def find(
    connection: Connection, *conditions: ColumnElement[bool], limit: int | None = None, **equal: object
) -> list[Backfill]:
    """Newest first."""
    statement = select(backfills).filter_by(**equal).where(*conditions).order_by(backfills.c.id.desc())
    return [Backfill(**row._mapping) for row in connection.execute(statement.limit(limit))]


def save(connection: Connection, backfill: Backfill) -> None:
    connection.execute(update(backfills).filter_by(id=backfill.id), _row(backfill))


def dismiss_gaps(connection: Connection, ids: Collection[int] = ()) -> int:
    """Stop reporting unfilled gaps: these, or all. Returns how many."""
    statement = update(backfills).filter_by(state=State.UNFILLED).values(state=State.DISMISSED)
    return connection.execute(statement.where(backfills.c.id.in_(ids)) if ids else statement).rowcount


def add_crawls(
    connection: Connection, backfill: Backfill, new: Sequence[Crawl], due_at: datetime | None = None
) -> None:
    """Queue those that the backfill does not have yet."""
    present = set(connection.scalars(select(crawls.c.url).filter_by(backfill_id=backfill.id)))
    rows = {one.url: _row(one) | {"backfill_id": backfill.id} for one in new if one.url not in present}
    if rows:
        added = connection.execute(
            insert(crawls).returning(crawls.c.id, crawls.c.site), [*rows.values()]
        ).all()
        for site in {row.site for row in added}:
            ids = sorted(row.id for row in added if row.site == site)
            jobs.enqueue(connection, Kind.CRAWL, ids, site=site, priority=backfill.priority, due_at=due_at)


def load_crawls(connection: Connection, ids: Collection[int]) -> dict[int, Crawl]:
    rows = connection.execute(select(crawls).where(crawls.c.id.in_(ids)))
    return {row.id: Crawl(**row._mapping) for row in rows}


def crawls_of(connection: Connection, backfill_id: int) -> list[Crawl]:
    rows = connection.execute(select(crawls).filter_by(backfill_id=backfill_id).order_by(crawls.c.id))
    return [Crawl(**row._mapping) for row in rows]


def is_crawling(connection: Connection, backfill_id: int) -> bool:
    unfinished = select(crawls.c.id).filter_by(backfill_id=backfill_id, done=False).limit(1)
    return connection.scalar(unfinished) is not None


def save_crawl(connection: Connection, crawl: Crawl) -> None:
    connection.execute(update(crawls).filter_by(id=crawl.id), _row(crawl))


def remove_crawls(connection: Connection, backfill_id: int) -> None:
    removing = delete(crawls).filter_by(backfill_id=backfill_id).returning(crawls.c.id)
    jobs.cancel(connection, [Kind.CRAWL], connection.scalars(removing).all())


def _row(record: Backfill | Crawl) -> dict[str, object]:
    return {name: value for name, value in asdict(record).items() if name != "id"}
