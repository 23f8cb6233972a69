"""The scheduler's tick: frees expired leases, starts due schedules, and finds the work that is due."""

from ringkas.messages import Message
from storage.database.connection import now
from storage.queue import claims, runs, schedules
from storage.queue.claims import Scope
from storage.queue.tasks import Task, due_tasks
from storage.watchlists import saved
from workers.context import Context
from workers.display.logs import event
from workers.engine.tasks import record_crash, release_leases
from workers.engine.timetable import all_schedules, next_time, timings, zone_of
from workers.runs.starting import start_scheduled


def prepare(context: Context) -> None:
    """Bring the stored feeds and schedules in line with the settings."""
    from workers.ingestion.sources import follow_sources  # loads the scraper

    follow_sources(context.database, context.settings)
    with context.database.write() as connection:
        saved.lock(connection)
        schedules.define(connection, timings(context.settings, all_schedules(connection, context.settings)))


def tick(context: Context, scope: Scope, *, scheduling: bool = True) -> list[Task]:
    release_leases(context, context.abandoned)
    with context.database.read() as connection:
        expired = set(claims.holders(connection, Scope(), expired_by=now())) - context.holding
    record_crash(context, expired, Message("its worker died, or did not finish within lease_seconds"))
    if scheduling:
        _start_due_schedules(context)
    with context.database.read() as connection:
        return due_tasks(connection, scope)


def _start_due_schedules(context: Context) -> None:
    settings = context.settings
    with context.database.read() as connection:
        due = {name: time for name, time in schedules.next_times(connection).items() if time <= now()}
        entries = [one for one in all_schedules(connection, settings) if one.name in due] if due else []
    for entry in entries:
        with context.database.write() as connection:
            # The next time is counted from now, so any number of missed occurrences make one run.
            if not schedules.advance(connection, entry.name, due[entry.name], next_time(settings, entry)):
                continue
            if any(run.schedule == entry.name for run in runs.unfinished(connection)):
                event("schedule skipped: its last run is still going", schedule=entry.name)
                continue
            run_id = start_scheduled(connection, settings, entry, zone_of(settings, entry))
        event("run started", run=run_id, schedule=entry.name)
