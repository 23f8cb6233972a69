"""Tasks: the kinds of job that are due at each site, and so need a worker."""

from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Select, Text, bindparam, literal, select, union

from storage.database.connection import now
from storage.database.distinct import distinct_values
from storage.queue.claims import Scope
from storage.queue.jobs import LOCAL, Kind
from storage.queue.sites import active_workers, has_room
from storage.tables.sources import sites
from storage.tables.work import jobs


@dataclass(frozen=True, slots=True)
class Task:
    """Jobs of this kind are due at this site in `wait` seconds. Another worker may claim them first."""

    kind: Kind
    site: str = LOCAL
    wait: float = 0


def due_tasks(
    connection: Connection, scope: Scope, *, site: str | None = None, horizon: float = 0, ahead: float = 0
) -> list[Task]:
    """The tasks for every site, or for one, and those that need no network.

    A site counts if it is free within `horizon` seconds, and a job if it is due within `ahead` seconds.
    """
    moment = now()
    wanted = {"moment": moment + timedelta(seconds=ahead), "site": site}
    tasks = []
    states = connection.execute(_state(scope, everywhere=site is None), wanted)
    for name, free_at, delay, just_polled, busy, *due in states:
        kinds = [kind for kind, job_id in zip(scope.kinds, due, strict=True) if job_id]
        wait = max((free_at - moment).total_seconds(), 0) if free_at else 0
        if name == LOCAL:
            tasks += [Task(kind) for kind in kinds]
        elif kinds and wait <= horizon and has_room(delay, busy):
            # Polls and fetches alternate, so that neither can starve the other.
            tasks.append(Task(kinds[-1] if just_polled else kinds[0], name, wait))
    return tasks


@lru_cache(maxsize=32)
def _state(scope: Scope, everywhere: bool) -> Select[*tuple[Any, ...]]:
    asked = union(select(bindparam("site", type_=Text).label("value")), select(literal(LOCAL))).subquery()
    name = (distinct_values(jobs.c.site) if everywhere else asked).c.value
    here = jobs.c.site == name, jobs.c.priority.in_([literal(int(one)) for one in scope.priorities])
    return (
        select(
            name,
            *sites.c["free_at", "delay_seconds", "just_polled"],
            active_workers.c.number,
            # LIMIT 1 and not EXISTS, for which PostgreSQL may first read the jobs of all sites.
            *(
                select(jobs.c.id).where(scope.due(kind), *here).limit(1).scalar_subquery()
                for kind in scope.kinds
            ),
        )
        .outerjoin_from(name.table, sites, sites.c.name == name)
        .outerjoin(active_workers, active_workers.c.site == name)
        .where(name.is_not(None))
    )
