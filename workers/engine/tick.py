"""The scheduler's tick: frees expired leases, starts due schedules, and finds the work that is due."""

from datetime import datetime

from cronsim import CronSim

from ringkas.messages import Message
from storage.database.connection import now
from storage.filters import time_zone
from storage.queue import claims, runs, schedules
from storage.queue.claims import Scope
from storage.queue.tasks import Task, due_tasks
from workers.context import Context
from workers.display.logs import event
from workers.engine.tasks import record_crash, release_leases
from workers.runs.starting import start_scheduled
from workers.settings.jobs import Schedule


def prepare(context: Context) -> None:
    """Bring the stored feeds and schedules in line with the settings."""
    from workers.ingestion.sources import follow_sources  # loads the scraper

    follow_sources(context.database, context.settings)
    wanted = {
        entry.name: (f"{entry.cron} {_zone(context, entry)}", _next_time(context, entry))
        for entry in context.settings.schedules
    }
    with context.database.write() as connection:
        schedules.define(connection, wanted)


def tick(context: Context, scope: Scope, *, scheduling: bool = True) -> list[Task]:
    release_leases(context, context.abandoned)
    with context.database.read() as connection:
        expired = set(claims.holders(connection, Scope(), expired_by=now())) - context.holding
    record_crash(context, expired, Message("its worker died, or did not finish within lease_seconds"))
    if scheduling and context.settings.schedules:
        _start_due_schedules(context)
    with context.database.read() as connection:
        return due_tasks(connection, scope)


def _start_due_schedules(context: Context) -> None:
    with context.database.read() as connection:
        times = schedules.next_times(connection)
    for entry in context.settings.schedules:
        if entry.name not in times or times[entry.name] > now():
            continue
        with context.database.write() as connection:
            # The next time is counted from now, so any number of missed occurrences make one run.
            if not schedules.advance(connection, entry.name, times[entry.name], _next_time(context, entry)):
                continue
            if any(run.schedule == entry.name for run in runs.unfinished(connection)):
                event("schedule skipped: its last run is still going", schedule=entry.name)
                continue
            run_id = start_scheduled(connection, context.settings, entry, _zone(context, entry))
        event("run started", run=run_id, schedule=entry.name)


def _zone(context: Context, entry: Schedule) -> str:
    return entry.timezone or context.settings.timezone


def _next_time(context: Context, entry: Schedule) -> datetime:
    return next(CronSim(entry.cron, now().astimezone(time_zone(_zone(context, entry)))))
