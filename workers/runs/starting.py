"""Starts runs. A run stores all its parameters, so that any worker can do it later."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Connection

from ringkas.errors import InputError
from ringkas.messages import Message, counted
from storage.archive import batches
from storage.database.connection import Database, now
from storage.filters import Filters, time_zone
from storage.queue import runs
from storage.queue.runs import Run
from workers.runs.batch import scope_of
from workers.settings.base import Section, beside_settings
from workers.settings.jobs import Schedule
from workers.settings.loading import describe
from workers.settings.root import Settings
from workers.settings.schedules import Batch, Timing


def start_scheduled(connection: Connection, settings: Settings, entry: Schedule, zone: str) -> int:
    parameters = _fixed(settings, entry, zone)
    if path := parameters.get("path"):
        folder = str(beside_settings(Path()))  # escape % in the folder's name from strftime
        path = path.replace(folder, folder.replace("%", "%%"), 1)
        parameters["path"] = now().astimezone(time_zone(zone)).strftime(path)
    return runs.start(connection, entry.job, parameters, entry.name)


def plan_batch(filters: Filters, analysis: Mapping[str, object], **options: object) -> Batch:
    """`analysis` has keys of the `[analysis]` settings; those that are None stay as set there.

    `options` are the other fields of `Batch`.
    """
    stated = {name: value for name, value in analysis.items() if value is not None}
    try:
        return Batch.model_validate({"filters": filters, "analysis": stated, **options})
    except ValidationError as error:
        raise InputError(describe(error).removeprefix("analysis: ")) from None


def start_batch(database: Database, settings: Settings, batch: Batch) -> Run:
    """Start a batch, or find the same one if it was left unfinished."""
    parameters = _fixed(settings, batch, batch.filters.zone)
    with database.read() as connection:
        total = batches.count(connection, scope_of(Batch.model_validate(parameters), now()))
    with database.write() as connection:
        for run in runs.unfinished(connection):
            if run.job == "batch" and not run.schedule and run.parameters == parameters:
                return run
        run_id = runs.start(connection, "batch", parameters)
        runs.set_counts(connection, run_id, total=total)
        return runs.load(connection, run_id)


def cancel_batch(database: Database, run_id: int) -> Run:
    with database.write() as connection:
        if (run := runs.load(connection, run_id)).job != "batch":
            raise InputError("run {id} is not a batch", id=run_id)
        runs.end(
            connection, run_id, "cancelled", Message("stopped after {articles}", articles=counted(run.done))
        )
        return runs.load(connection, run_id)


def _fixed(settings: Settings, job: Section, zone: str) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if filters := getattr(job, "filters", None):
        changes["filters"] = replace(filters, zone=zone)
    if isinstance(job, Batch):
        changes["analysis"] = settings.analysis.overridden(job.analysis)
    return job.model_copy(update=changes).model_dump(mode="json", exclude={*Timing.model_fields, "job"})
