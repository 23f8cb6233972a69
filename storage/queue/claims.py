"""Leases on jobs. Only the current holder can commit, so a result is stored once even if work is repeated."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import takewhile
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, and_, bindparam, case, exists, or_, select, update

from storage.database.bulk import among
from storage.database.connection import now
from storage.queue import sites
from storage.queue.jobs import LOCAL, Job, Kind, Priority
from storage.tables.sources import feeds
from storage.tables.work import jobs

MAX_CRASHES = 4
_JOB = [jobs.c[field.name] for field in fields(Job)]
_TAKE = update(jobs).where(among(jobs.c.id)).values(left_site=None)
_HELD = select(jobs.c.id).where(jobs.c.holder == bindparam("held_by")).with_for_update()
_CHANGE_HELD = update(jobs).where(jobs.c.holder == bindparam("held_by"))
_LEASES = select(*jobs.c["holder", "leased_until", "kind", "priority"]).where(jobs.c.holder.is_not(None))


@dataclass(frozen=True)
class Scope:
    """The part of the queue that a process works on."""

    kinds: tuple[Kind, ...] = tuple(Kind)
    priorities: tuple[Priority, ...] = tuple(Priority)
    polls_due_by: datetime | None = None  # set by `run --once`: poll each feed once, with up to two retries
    min_crashes: int = 0

    def due(self, kind: Kind) -> ColumnElement[bool]:
        """The jobs of this kind that nobody holds and that are due by the parameter `moment`."""
        conditions = [
            jobs.c.kind == kind.value,
            jobs.c.due_at <= bindparam("moment"),
            jobs.c.holder.is_(None),
        ]
        if kind is Kind.POLL and self.polls_due_by:
            unread = exists().where(
                feeds.c.id == jobs.c.subject, feeds.c.read_at.is_(None), jobs.c.failures == 0
            )
            conditions.append(or_(jobs.c.due_at <= self.polls_due_by, jobs.c.failures.between(1, 2), unread))
        if self.min_crashes:
            conditions.append(jobs.c.crashes >= self.min_crashes)
        return and_(*conditions)


@dataclass(frozen=True, slots=True)
class Claim:
    holder: str
    site: str
    priority: Priority
    jobs: tuple[Job, ...]


def claim(
    connection: Connection, scope: Scope, kind: Kind, site: str, *, holder: str, limit: int, lease: timedelta
) -> Claim | None:
    """Lease the most urgent due jobs of a kind. None if there are none, or the site is busy or resting."""
    moment = now()
    if site != LOCAL:
        limit = min(limit, sites.allowance(connection, site, moment))
        if not limit:
            return None
    for priority in scope.priorities:
        wanted = {"moment": moment, "site": site, "priority": int(priority), "limit": limit}
        if found := [Job(*row) for row in connection.execute(_next_jobs(scope, kind), wanted).all()]:
            taken = _bundle(found)
            lent = {"ids": [job.id for job in taken], "holder": holder, "leased_until": moment + lease}
            connection.execute(_TAKE, lent)
            return Claim(holder, site, priority, taken)
    return None


def _bundle(found: list[Job]) -> tuple[Job, ...]:
    """The leading jobs of one run. A job that was leased during a crash runs alone, to isolate the cause."""
    first = found[0]
    return tuple(takewhile(lambda job: job.run_id == first.run_id and not job.crashes, found)) or (first,)


@lru_cache(maxsize=32)
def _next_jobs(scope: Scope, kind: Kind) -> Select[*tuple[Any, ...]]:
    return (
        select(*_JOB)
        .where(scope.due(kind), jobs.c.site == bindparam("site"), jobs.c.priority == bindparam("priority"))
        .order_by(jobs.c.due_at)
        .limit(bindparam("limit"))
        .with_for_update(skip_locked=True)
    )


def still_held(connection: Connection, claim: Claim) -> set[int]:
    """Lock the jobs whose lease this claim still has, and return their ids."""
    return set(connection.scalars(_HELD, {"held_by": claim.holder}).all())


def extend(connection: Connection, claim: Claim, lease: timedelta) -> None:
    connection.execute(_CHANGE_HELD, {"held_by": claim.holder, "leased_until": now() + lease})


def leave_site(connection: Connection, claim: Claim, unreached: Collection[Job]) -> None:
    """Release the jobs that were not reached. Those that stay leased no longer occupy their site."""
    connection.execute(_CHANGE_HELD, {"held_by": claim.holder, "left_site": True})
    if unreached:
        released = {"held_by": claim.holder, "holder": None, "leased_until": None}
        connection.execute(
            _CHANGE_HELD.where(among(jobs.c.id)), released | {"ids": [j.id for j in unreached]}
        )


def release(connection: Connection, holders: Collection[str]) -> None:
    """Release these holders' jobs, without counting a failure."""
    for holder in holders:
        connection.execute(_CHANGE_HELD, {"held_by": holder, "holder": None, "leased_until": None})


def holders(connection: Connection, scope: Scope, expired_by: datetime | None = None) -> list[str]:
    """Who holds jobs in this scope; with `expired_by`, only those whose lease ended before then."""
    return sorted(
        {
            holder
            for holder, leased_until, kind, priority in connection.execute(_LEASES)
            if kind in scope.kinds and priority in scope.priorities
            if not expired_by or leased_until < expired_by
        }
    )


def record_crash(connection: Connection, holders: Collection[str], detail: str) -> list[Job]:
    """Count a crash against these holders' jobs and release them. Returns those that are now parked."""
    last_chance = jobs.c.crashes + 1 >= MAX_CRASHES
    statement = (
        update(jobs)
        .where(jobs.c.holder.in_(holders))
        .values(holder=None, leased_until=None, cause="crash", detail=detail)
        .values(crashes=jobs.c.crashes + 1, parked=or_(jobs.c.parked, last_chance))
        .values(due_at=case((last_chance, None), else_=jobs.c.due_at))
        .returning(*_JOB)
    )
    return [job for row in connection.execute(statement) if (job := Job(*row)).crashes >= MAX_CRASHES]
