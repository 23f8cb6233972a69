"""Pacing that holds across workers: a paced site is with one worker at a time, and rests in between."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, ScalarSelect, bindparam, func, select, update

from storage.database import now
from storage.tables.sources import sites
from storage.tables.work import jobs

UNPACED_CONNECTIONS = 4
TURN_SECONDS = 1.0  # a worker starts no further request after this long, and commits what it has


def visitors(site: ColumnElement[Any]) -> ScalarSelect[int]:
    """How many workers are at the site."""
    held = select(jobs.c.site, jobs.c.holder).where(jobs.c.holder > "").distinct().subquery()
    return select(func.count()).where(held.c.site == site).scalar_subquery()


def has_room(delay_seconds: float | None, visitors: int) -> bool:
    return visitors < (UNPACED_CONNECTIONS if delay_seconds == 0 else 1)


_LOCK = select(sites).where(sites.c.name == bindparam("site")).with_for_update()
_VISITORS = select(visitors(bindparam("site")))


def allowance(connection: Connection, name: str, moment: datetime) -> int:
    """Lock the site, and say how many requests one more worker could make in a turn: 0 if it must wait."""
    site = connection.execute(_LOCK, {"site": name}).first()
    if site is None or (site.free_at and site.free_at > moment):
        return 0
    if not has_room(site.delay_seconds, connection.execute(_VISITORS, {"site": name}).scalar_one()):
        return 0
    return 1 if site.delay_seconds is None else 1 + int(TURN_SECONDS / max(site.delay_seconds, 0.001))


def leave(connection: Connection, name: str, *, rest: float, delay: float, polled: bool) -> None:
    """End a turn: nobody asks the site for `rest` seconds. A longer rest that is under way stands."""
    site = connection.execute(_LOCK, {"site": name}).one()
    free_at = now() + timedelta(seconds=rest)
    connection.execute(
        update(sites).where(sites.c.name == name),
        {"free_at": max(free_at, site.free_at or free_at), "delay_seconds": delay, "just_polled": polled},
    )


def forget_delays(connection: Connection) -> None:
    connection.execute(update(sites).values(delay_seconds=None))
