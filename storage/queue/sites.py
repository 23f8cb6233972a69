"""Rate limits across workers: one worker at a time visits a site, with a delay between visits.

A site's row holds only its timing. It is made on the first visit, and may be deleted when the site is idle.
"""

from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, case, delete, exists, func, literal_column, or_, select, update

from storage.database.connection import lock_intake, now
from storage.database.upsert import upsert
from storage.tables.base import Moment
from storage.tables.sources import sites
from storage.tables.work import jobs

UNPACED_CONNECTIONS = 4
TASK_SECONDS = 1.0  # a worker starts no further request after this long, and commits what it has

# Workers active at each site. `site || ''` stops the planner using the site index to scan every queued job.
_SITE = (jobs.c.site + literal_column("''")).label("site")
active_workers = (
    select(_SITE, func.count(jobs.c.holder.distinct()).label("number"))
    .where(jobs.c.holder.is_not(None), jobs.c.left_site.is_(None))
    .group_by(_SITE)
    .subquery()
)


def has_room(delay_seconds: float | None, present: int | None) -> bool:
    return (present or 0) < (UNPACED_CONNECTIONS if delay_seconds == 0 else 1)


_NAMED = sites.c.name == bindparam("site")
_LOCK = select(sites).where(_NAMED).with_for_update()
_ACTIVE_WORKERS = select(active_workers.c.number).where(active_workers.c.site == bindparam("site"))
_RESTED = bindparam("rested", type_=Moment)
_LEAVE = (
    update(sites)
    .where(_NAMED)
    .values(free_at=case((sites.c.free_at > _RESTED, sites.c.free_at), else_=_RESTED))
)
_FORGET_IDLE = delete(sites).where(
    or_(sites.c.free_at.is_(None), sites.c.free_at < bindparam("moment")),
    ~exists().where(jobs.c.site == sites.c.name),
)


def allowance(connection: Connection, name: str, moment: datetime) -> int:
    """Lock the site, and return how many requests one more worker may make now: 0 if it must wait."""
    while (site := connection.execute(_LOCK, {"site": name}).first()) is None:
        upsert(connection, sites, [{"name": name}])
    if site.free_at and site.free_at > moment:
        return 0
    if not has_room(site.delay_seconds, connection.scalar(_ACTIVE_WORKERS, {"site": name})):
        return 0
    return 1 if site.delay_seconds is None else 1 + int(TASK_SECONDS / max(site.delay_seconds, 0.001))


def leave(connection: Connection, name: str, *, rest: float, delay: float, polled: bool) -> None:
    """End a visit, and block the site for `rest` seconds unless it is already blocked for longer."""
    rested = now() + timedelta(seconds=rest)
    state = {"site": name, "rested": rested, "delay_seconds": delay, "just_polled": polled}
    while not connection.execute(_LEAVE, state).rowcount:
        upsert(connection, sites, [{"name": name}])


def forget_delays(connection: Connection) -> None:
    connection.execute(update(sites).values(delay_seconds=None))


def forget_idle(connection: Connection) -> None:
    """Delete the rows of sites that have no jobs and no delay running."""
    lock_intake(connection)
    connection.execute(_FORGET_IDLE, {"moment": now()})
