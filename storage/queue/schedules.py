"""When each schedule is next due. A scheduler claims an occurrence by advancing that time."""

from collections.abc import Collection, Mapping
from datetime import datetime

from sqlalchemy import Connection, delete, select, update

from storage.database.upsert import upsert
from storage.tables.work import schedules


def define(
    connection: Connection,
    wanted: Mapping[str, tuple[str, datetime]],
    replacing: Collection[str] | None = None,
) -> None:
    """Store schedules, given as (cron, first time), in place of those named in `replacing`, or of all.

    Unchanged ones keep their due time.
    """
    known = {row.name: row.cron for row in connection.execute(select(schedules))}
    unwanted = set(known if replacing is None else replacing) - set(wanted)
    connection.execute(delete(schedules).where(schedules.c.name.in_(unwanted)))
    rows = [
        {"name": name, "cron": cron, "next_at": first}
        for name, (cron, first) in wanted.items()
        if known.get(name) != cron
    ]
    upsert(connection, schedules, rows, update=("cron", "next_at"))


def next_times(connection: Connection) -> dict[str, datetime]:
    return {row.name: row.next_at for row in connection.execute(select(schedules))}


def advance(connection: Connection, name: str, due_at: datetime, next_at: datetime) -> bool:
    """Claim the occurrence at `due_at`. False if another scheduler has."""
    statement = update(schedules).filter_by(name=name, next_at=due_at).values(next_at=next_at)
    return connection.execute(statement).rowcount == 1
