"""Runs: each batch, and each occurrence of a schedule, with its counts and outcome."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from ringkas.errors import NotFoundError
from storage.database.connection import now
from storage.filters import LARGEST_ID
from storage.queue import jobs
from storage.tables.work import jobs as job_rows
from storage.tables.work import runs


@dataclass(frozen=True, slots=True)
class Run:
    id: int
    job: str
    schedule: str | None
    parameters: Mapping[str, Any]
    state: str
    total: int | None
    done: int
    failed: int
    cursor: int
    outcome: str | None
    started_at: datetime
    finished_at: datetime | None

    @property
    def message_key(self) -> str:
        """The same at every attempt, so that a run that is repeated after a crash sends nothing twice."""
        return f"{self.job}-{self.id}-{self.started_at:%Y%m%dT%H%M%S}"


_RUNS = select(
    *(column for column in runs.c if column.name not in {"outcome", "outcome_message"}),
    func.coalesce(runs.c.outcome_message, runs.c.outcome).label("outcome"),
)


def start(
    connection: Connection, job: str, parameters: Mapping[str, Any], schedule: str | None = None
) -> int:
    row = {
        "job": job,
        "schedule": schedule,
        "parameters": parameters,
        "state": "running",
        "started_at": now(),
    }
    run_id: int = connection.execute(insert(runs).returning(runs.c.id), row).scalar_one()
    jobs.enqueue(connection, jobs.Kind.RUN, [run_id])
    return run_id


def load(connection: Connection, run_id: int) -> Run:
    if 0 < run_id <= LARGEST_ID and (row := connection.execute(_RUNS.filter_by(id=run_id)).first()):
        return Run(**row._mapping)
    raise NotFoundError("there is no run {id}; `ringkas status` lists them", id=run_id)


def unfinished(connection: Connection) -> list[Run]:
    return [Run(**row._mapping) for row in connection.execute(_RUNS.filter_by(state="running"))]


def latest(connection: Connection, count: int, schedule: str | None = None) -> list[Run]:
    statement = _RUNS.order_by(runs.c.id.desc()).limit(count)
    rows = connection.execute(statement.filter_by(schedule=schedule) if schedule else statement)
    return [Run(**row._mapping) for row in rows]


def set_counts(connection: Connection, run_id: int, **columns: int) -> None:
    connection.execute(update(runs).filter_by(id=run_id), columns)


def count_done(connection: Connection, run_id: int, count: int) -> None:
    connection.execute(update(runs).filter_by(id=run_id).values(done=runs.c.done + count))


def count_queued(connection: Connection, run_id: int, *, parked: bool = False) -> int:
    """How many of a batch's articles are queued, or parked."""
    counting = select(func.count()).select_from(job_rows).filter_by(run_id=run_id, parked=parked)
    return connection.execute(counting).scalar_one()


def end(connection: Connection, run_id: int, state: str, outcome: str) -> None:
    """Close a run that is still open, and drop what it has queued. Its parked articles stay, for `retry`."""
    jobs.cancel(connection, [jobs.Kind.RUN], [run_id])
    connection.execute(delete(job_rows).filter_by(run_id=run_id, parked=False))
    ending = {
        "state": state,
        "outcome": outcome,
        "outcome_message": outcome,
        "finished_at": now(),
        "failed": count_queued(connection, run_id, parked=True),
    }
    connection.execute(update(runs).filter_by(id=run_id, state="running"), ending)
