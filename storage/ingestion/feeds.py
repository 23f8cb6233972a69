"""The feeds that are followed. Each has a poll job for as long as it exists."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from datetime import datetime

from sqlalchemy import Connection, and_, delete, func, insert, select, update

from storage.database.connection import lock_intake, now
from storage.database.upsert import upsert
from storage.queue import jobs, sites
from storage.queue.jobs import Kind, Priority
from storage.tables.sources import feeds, sources
from storage.tables.work import jobs as job_rows

# Polls have the priority FRESH, except those of sitemaps beside a working feed.
SUPPLEMENT = Priority.ARCHIVE  # it lists more than the feed
STANDBY = Priority.BATCH  # it has listed nothing more so far, and is checked rarely
_POLL_STATE = ("etag", "last_modified", "seen", "interval_seconds", "read_at", "newest_item_at", "unusable")
_ITS_POLL = and_(job_rows.c.kind == Kind.POLL, job_rows.c.subject == feeds.c.id)


@dataclass(frozen=True, slots=True)
class Feed:
    id: int
    source: str
    url: str
    site: str
    parent_id: int | None
    depth: int
    etag: str | None
    last_modified: str | None
    seen: Mapping[str, str] | None
    interval_seconds: float | None
    read_at: datetime | None
    newest_item_at: datetime | None
    unusable: int
    lists_more: bool


_FEEDS = select(*(feeds.c[field.name] for field in fields(Feed)))


@dataclass(frozen=True, slots=True)
class Followed:
    """A source as the settings define it."""

    name: str
    fingerprint: str
    sites_by_url: Mapping[str, str]
    standby: Collection[str] = ()


def follow(connection: Connection, wanted: Collection[Followed]) -> list[str]:
    """Follow these sources and no others. Returns the names of those that are new or changed."""
    lock_intake(connection)
    known = {row.name: row.fingerprint for row in connection.execute(select(sources))}
    if dropped := known.keys() - {source.name for source in wanted}:
        connection.execute(delete(sources).where(sources.c.name.in_(dropped)))
        _drop_orphaned_polls(connection)
    changed = [source for source in wanted if known.get(source.name) != source.fingerprint]
    for source in changed:
        row = {"name": source.name, "fingerprint": source.fingerprint}
        upsert(connection, sources, [row], update=("fingerprint",))
        _replace(connection, source.name, source.sites_by_url, parent=None)
        for feed in load_by_url(connection, source.name, source.sites_by_url):
            set_priority(connection, feed, STANDBY if feed.url in source.standby else Priority.FRESH)
        # Poll at once: a feed that failed under the old settings may work now.
        jobs.restart_polls(
            connection, connection.scalars(select(feeds.c.id).filter_by(source=source.name)).all()
        )
    if changed:
        sites.forget_delays(connection)
    return [source.name for source in changed]


def set_children(
    connection: Connection, parent: Feed, sites_by_url: Mapping[str, str], priority: Priority = Priority.FRESH
) -> None:
    """Replace the sitemaps that a sitemap index lists, or the indexes that stand in for a failing feed."""
    lock_intake(connection)
    _replace(connection, parent.source, sites_by_url, parent, priority)


def load(connection: Connection, ids: Collection[int]) -> dict[int, Feed]:
    return {row.id: Feed(*row) for row in connection.execute(_FEEDS.where(feeds.c.id.in_(ids)))}


def load_by_url(connection: Connection, source: str, urls: Collection[str]) -> list[Feed]:
    statement = _FEEDS.where(feeds.c.source == source, feeds.c.url.in_(urls))
    return [Feed(*row) for row in connection.execute(statement)]


def children_of(connection: Connection, parent: Feed) -> list[Feed]:
    return [Feed(*row) for row in connection.execute(_FEEDS.where(feeds.c.parent_id == parent.id))]


def lineage(connection: Connection, feed: Feed) -> list[Feed]:
    """The feed, its parent, and so on up to the listing that the settings name."""
    parent = load(connection, [feed.parent_id]).get(feed.parent_id) if feed.parent_id else None
    return [feed, *lineage(connection, parent)] if parent else [feed]


def any_failing(connection: Connection, among: Collection[Feed]) -> bool:
    failing = select(feeds.c.id).join(job_rows, _ITS_POLL).where(job_rows.c.cause.is_not(None))
    return connection.scalar(failing.where(feeds.c.id.in_([feed.id for feed in among]))) is not None


def count_at(connection: Connection, site: str, priority: Priority) -> int:
    polls = select(func.count()).select_from(job_rows).filter_by(kind=Kind.POLL, site=site)
    return connection.execute(polls.filter_by(priority=int(priority))).scalar_one()


def set_priority(connection: Connection, feed: Feed, priority: Priority) -> None:
    poll = update(job_rows).filter_by(kind=Kind.POLL, subject=feed.id)
    connection.execute(poll.values(priority=int(priority)))


def mark_listing_more(connection: Connection, feed: Feed) -> None:
    """Mark a sitemap and the sitemap indexes above it, whose later sitemaps inherit the mark."""
    ids = [one.id for one in lineage(connection, feed)]
    connection.execute(update(feeds).where(feeds.c.id.in_(ids)).values(lists_more=True))


def wake(connection: Connection, source: str, urls: Collection[str]) -> None:
    """Poll these sitemaps, and those that they list, now and as urgently as a feed."""
    named = select(feeds.c.id).where(feeds.c.source == source, feeds.c.url.in_(urls)).cte(recursive=True)
    tree = named.union(select(feeds.c.id).where(feeds.c.parent_id == named.c.id))
    ids = connection.scalars(select(tree.c.id)).all()
    polls = update(job_rows).where(job_rows.c.kind == Kind.POLL, job_rows.c.subject.in_(ids))
    resting = polls.where(job_rows.c.priority != int(Priority.FRESH))
    connection.execute(resting.values(priority=int(Priority.FRESH), due_at=now()))


def save(connection: Connection, feed: Feed) -> None:
    """Store the state of polling. The other fields may have changed since the feed was loaded."""
    state = {name: getattr(feed, name) for name in _POLL_STATE}
    connection.execute(update(feeds).where(feeds.c.id == feed.id), state)


def _replace(
    connection: Connection,
    source: str,
    sites_by_url: Mapping[str, str],
    parent: Feed | None,
    priority: Priority = Priority.FRESH,
) -> None:
    place = {"source": source, "parent_id": parent.id if parent else None}
    if connection.execute(delete(feeds).filter_by(**place).where(feeds.c.url.not_in(sites_by_url))).rowcount:
        _drop_orphaned_polls(connection)
    if not sites_by_url:
        return
    present = set(connection.scalars(select(feeds.c.url).filter_by(source=source)))
    for url, site in sites_by_url.items():
        row = {**place, "url": url, "site": site, "depth": parent.depth + 1 if parent else 0}
        if url not in present:
            row["lists_more"] = bool(parent and parent.lists_more)
            feed_id = connection.execute(insert(feeds).returning(feeds.c.id), row).scalar_one()
            jobs.enqueue(connection, Kind.POLL, [feed_id], site=site, priority=priority)
        elif not parent:  # the settings name it, so it must outlive any sitemap index that lists it
            changing = update(feeds).filter_by(source=source, url=url).returning(feeds.c.id)
            feed_id = connection.execute(changing, row).scalar_one()
            connection.execute(update(job_rows).filter_by(kind=Kind.POLL, subject=feed_id).values(site=site))


def _drop_orphaned_polls(connection: Connection) -> None:
    orphaned = job_rows.c.subject.not_in(select(feeds.c.id))
    connection.execute(delete(job_rows).where(job_rows.c.kind == Kind.POLL, orphaned))
