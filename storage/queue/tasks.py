"""Tasks: the kinds of job that are due at each site, and so need a worker."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    ScalarSelect,
    Select,
    Text,
    bindparam,
    literal,
    select,
    union,
)

from storage.database.connection import now
from storage.database.distinct import distinct_values
from storage.queue.claims import Scope
from storage.queue.jobs import LOCAL, Kind, Priority
from storage.queue.sites import active_workers, has_room
from storage.tables.sources import sites
from storage.tables.work import jobs

# Fresh articles go before a poll until it is this late. Then they take turns, so that no feed overflows.
_POLL_PATIENCE = timedelta(seconds=30)
# A process that does not poll, such as a backfill, leaves the site idle for one that does: for longer than a
# tick, whenever a poll has come due lately. An older poll shows that no such process is running.
_COURTESY_SECONDS = 1.5
_LATELY = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Task:
    """Jobs of this kind are due at this site in `wait` seconds. Another worker may claim them first."""

    kind: Kind
    site: str = LOCAL
    wait: float = 0


def due_tasks(
    connection: Connection,
    scope: Scope,
    *,
    site: str | None = None,
    horizon: float = 0,
    ahead: float = 0,
    even_if_busy: bool = False,
) -> list[Task]:
    """The tasks for every site, or for one, and those that need no network.

    A site counts if it is free within `horizon` seconds, and a job if it is due within `ahead` seconds.
    """
    moment = now()
    polls = Kind.POLL in scope.kinds
    wanted = {
        "moment": moment + timedelta(seconds=ahead),
        "site": site,
        "poll_time": moment - (_POLL_PATIENCE if polls else _LATELY),
    }
    tasks = []
    states = connection.execute(_state(scope, everywhere=site is None), wanted)
    for name, free_at, delay, just_polled, busy, poll_waits, *priorities in states:
        due = {kind: one for kind, one in zip(scope.kinds, priorities, strict=True) if one is not None}
        courtesy = _COURTESY_SECONDS if poll_waits and not polls else 0
        wait = max((free_at - moment).total_seconds() + courtesy, 0) if free_at else 0
        if name == LOCAL:
            tasks += [Task(kind) for kind in due]
        elif due and wait <= horizon and (even_if_busy or has_room(delay, busy)):
            polls_turn = polls and poll_waits and not just_polled
            tasks.append(Task(Kind.POLL if polls_turn else _most_urgent(due), name, wait))
    return tasks


def _most_urgent(priorities: Mapping[Kind, int]) -> Kind:
    """Fresh articles, then polls. Of the past, listings go before articles, so that the total is known."""

    def rank(kind: Kind) -> tuple[int, bool]:
        return priorities[kind], (kind is Kind.FETCH) != (priorities[kind] == Priority.FRESH)

    return min(priorities, key=rank)


@lru_cache(maxsize=32)
def _state(scope: Scope, everywhere: bool) -> Select[*tuple[Any, ...]]:
    asked = union(select(bindparam("site", type_=Text).label("value")), select(literal(LOCAL))).subquery()
    name = (distinct_values(jobs.c.site) if everywhere else asked).c.value
    here = jobs.c.site == name, jobs.c.priority.in_([literal(int(one)) for one in scope.priorities])

    def first(column: ColumnElement[int], *conditions: ColumnElement[bool]) -> ScalarSelect[int]:
        # LIMIT 1 and not EXISTS or MIN, for which PostgreSQL may first read the jobs of all sites.
        return select(column).where(*conditions, *here).order_by(jobs.c.priority).limit(1).scalar_subquery()

    is_late = jobs.c.due_at <= bindparam("poll_time")
    is_urgent = is_late & (jobs.c.priority == int(Priority.FRESH))
    return (
        select(
            name,
            *sites.c["free_at", "delay_seconds", "just_polled"],
            active_workers.c.number,
            first(jobs.c.id, scope.due(Kind.POLL), is_urgent if Kind.POLL in scope.kinds else ~is_late),
            *(first(jobs.c.priority, scope.due(kind)) for kind in scope.kinds),
        )
        .outerjoin_from(name.table, sites, sites.c.name == name)
        .outerjoin(active_workers, active_workers.c.site == name)
        .where(name.is_not(None))
    )
