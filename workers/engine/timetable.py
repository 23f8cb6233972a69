"""The schedules in force, and when each is next due."""

from collections.abc import Iterable
from datetime import datetime

from cronsim import CronSim
from sqlalchemy import Connection

from storage.database.connection import now
from storage.filters import time_zone
from workers.settings.jobs import Schedule
from workers.settings.root import Settings
from workers.watchlists.definitions import saved_definitions


def all_schedules(connection: Connection, settings: Settings) -> list[Schedule]:
    """Those of the settings, then those of the watchlists that are saved in SQL."""
    taken = {entry.name for entry in settings.schedules}
    saved = (entry for one in saved_definitions(connection, settings) for entry in one.schedules())
    return [*settings.schedules, *(entry for entry in saved if entry.name not in taken)]


def timings(settings: Settings, entries: Iterable[Schedule]) -> dict[str, tuple[str, datetime]]:
    """Each schedule's cron line with its zone, and its next time, as `schedules.define` takes them."""
    return {one.name: (f"{one.cron} {zone_of(settings, one)}", next_time(settings, one)) for one in entries}


def zone_of(settings: Settings, entry: Schedule) -> str:
    return entry.timezone or settings.timezone


def next_time(settings: Settings, entry: Schedule) -> datetime:
    return next(CronSim(entry.cron, now().astimezone(time_zone(zone_of(settings, entry)))))
