"""The feeds that are followed. Each has a poll job for as long as it exists."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, fields
from datetime import datetime

from sqlalchemy import Connection, delete, func, insert, select, update

from storage.database.connection import lock_intake
from storage.database.upsert import upsert
from storage.queue import jobs, sites
from storage.tables.sources import feeds, sources
from storage.tables.work import jobs as job_rows


@dataclass(frozen=True, slots=True)
class Feed:
    id: int
    source: str
    url: str
    site: str
    depth: int
    etag: str | None
    last_modified: str | None
    seen: Mapping[str, str] | None
    interval_seconds: float | None
    read_at: datetime | None
    newest_item_at: datetime | None
    unusable: int


@dataclass(frozen=True, slots=True)
class Followed:
    """A source as the settings define it."""

    name: str
    fingerprint: str
    sites_by_url: Mapping[str, str]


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
        # Poll at once: a feed that failed under the old settings may work now.
        jobs.restart_polls(
            connection, connection.scalars(select(feeds.c.id).filter_by(source=source.name)).all()
        )
    if changed:
        sites.forget_delays(connection)
    return [source.name for source in changed]


def set_children(connection: Connection, parent: Feed, sites_by_url: Mapping[str, str]) -> None:
    """Replace the sitemaps that a sitemap index lists, or the listings that stand in for a failing feed."""
    lock_intake(connection)
    _replace(connection, parent.source, sites_by_url, parent)


def load(connection: Connection, ids: Collection[int]) -> dict[int, Feed]:
    columns = [feeds.c[field.name] for field in fields(Feed)]
    return {row.id: Feed(*row) for row in connection.execute(select(*columns).where(feeds.c.id.in_(ids)))}


def count_at(connection: Connection, site: str) -> int:
    return connection.execute(select(func.count()).where(feeds.c.site == site)).scalar_one()


def save(connection: Connection, feed: Feed) -> None:
    connection.execute(update(feeds).where(feeds.c.id == feed.id), asdict(feed))


def _replace(
    connection: Connection, source: str, sites_by_url: Mapping[str, str], parent: Feed | None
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
            feed_id = connection.execute(insert(feeds).returning(feeds.c.id), row).scalar_one()
            jobs.enqueue(connection, jobs.Kind.POLL, [feed_id], site=site)
        elif not parent:  # detach it from any index, which would delete it on no longer listing it
            changing = update(feeds).filter_by(source=source, url=url).returning(feeds.c.id)
            feed_id = connection.execute(changing, row).scalar_one()
            connection.execute(
                update(job_rows).filter_by(kind=jobs.Kind.POLL, subject=feed_id).values(site=site)
            )


def _drop_orphaned_polls(connection: Connection) -> None:
    orphaned = job_rows.c.subject.not_in(select(feeds.c.id))
    connection.execute(delete(job_rows).where(job_rows.c.kind == jobs.Kind.POLL, orphaned))
