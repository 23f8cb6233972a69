"""What is worth waking a worker for."""

from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Select, bindparam, exists, select

from storage.claims import Scope
from storage.database import now
from storage.jobs import LOCAL, Kind
from storage.sites import has_room, visitors
from storage.tables.sources import sites
from storage.tables.work import jobs


@dataclass(frozen=True, slots=True)
class Turn:
    """A kind of work that is due at a site, in `wait` seconds. Only a hint: the claim decides."""

    kind: Kind
    site: str = LOCAL
    wait: float = 0


def due_turns(
    connection: Connection, scope: Scope, *, site: str | None = None, horizon: float = 0, ahead: float = 0
) -> list[Turn]:
    """The turns at every site, or at one, and the local ones.

    A site counts if it is free within `horizon` seconds, and a job if it is due within `ahead` seconds.
    """
    moment = now()
    wanted = {"moment": moment + timedelta(seconds=ahead), "site": site}
    turns = []
    for name, free_at, delay, just_polled, busy, *due in connection.execute(
        _state(scope, site is None), wanted
    ):
        kinds = [kind for kind, is_due in zip(scope.kinds, due, strict=True) if is_due]
        wait = max((free_at - moment).total_seconds(), 0) if free_at else 0
        if name == LOCAL:
            turns += [Turn(kind) for kind in kinds]
        elif kinds and wait <= horizon and has_room(delay, busy):
            # Polls and fetches alternate, so that neither can starve the other.
            turns.append(Turn(kinds[-1] if just_polled else kinds[0], name, wait))
    return turns


@lru_cache(maxsize=32)
def _state(scope: Scope, everywhere: bool) -> Select[*tuple[Any, ...]]:
    here = (jobs.c.site == sites.c.name, jobs.c.priority.in_([int(value) for value in scope.priorities]))
    statement = select(
        *sites.c["name", "free_at", "delay_seconds", "just_polled"],
        visitors(sites.c.name),
        *(exists().where(scope.due(kind), *here) for kind in scope.kinds),
    )
    return statement if everywhere else statement.where(sites.c.name.in_([bindparam("site"), LOCAL]))
