"""Listing and editing watchlists, and marking their hits irrelevant."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection

from ringkas.messages import LanguageCode
from storage.database.connection import now
from storage.filters import Filters, time_zone
from storage.search.counts import Counts, count_by
from storage.search.hits import Hit, search
from storage.watchlists import marks
from storage.watchlists.history import DeliveryRecord, count_deliveries, recent_deliveries
from storage.watchlists.marks import Mark
from storage.watchlists.matches import count_matches
from workers.context import Context
from workers.settings.root import Settings
from workers.settings.watchlists import WatchlistSettings
from workers.watchlists import editing
from workers.watchlists.definitions import all_definitions, find_definition, missing_destinations


@dataclass(frozen=True)
class Watchlist:
    """Most fields are the keys of `WatchlistSettings`."""

    name: str
    filters: Filters  # its whole search, with the query and the time zone
    subject: str | None
    rivals: tuple[str, ...]
    destinations: tuple[str, ...]  # only their names
    paused: bool
    alerts: bool
    only_negative: bool
    spike_alerts: bool
    max_age_hours: float
    digest: str | None
    digest_since: str | None
    report: tuple[str, ...]
    report_formats: tuple[str, ...]
    language: LanguageCode | None
    version: str  # give it with a change, to be refused if someone else changed the watchlist meanwhile
    editable: bool  # False if it is in the settings file
    missing_destinations: tuple[str, ...]  # no longer in the settings, so messages to them fail


@dataclass(frozen=True)
class Activity(Watchlist):
    volume: Counts
    stories: int  # that were new to it in the same days


@dataclass(frozen=True)
class Traffic:
    """A destination, and how many of its messages are in each state."""

    name: str
    type: str
    sent: int = 0
    waiting: int = 0
    retrying: int = 0
    parked: int = 0


@dataclass(frozen=True)
class Overview:
    watchlists: list[Activity]
    destinations: list[Traffic]
    deliveries: list[DeliveryRecord]


@dataclass(frozen=True)
class WatchlistDetails:
    watchlist: Watchlist
    volume: Counts
    matches: tuple[Hit, ...]
    deliveries: list[DeliveryRecord]


def list_watchlists(context: Context) -> list[Watchlist]:
    """Those of the settings file in its order, then the saved ones by name."""
    with context.database.read() as connection:
        return [_described(context.settings, one) for one in all_definitions(connection, context.settings)]


def find_watchlist(context: Context, name: str) -> Watchlist:
    with context.database.read() as connection:
        return _described(context.settings, find_definition(connection, context.settings, name))


def show_watchlist(context: Context, name: str, limit: int) -> WatchlistDetails:
    watchlist = find_watchlist(context, name)
    with context.database.read() as connection:
        matches = search(connection, watchlist.filters, limit=limit, fold=True).hits
        return WatchlistDetails(
            watchlist, volume(connection, watchlist), matches, recent_deliveries(connection, name)
        )


def overview(context: Context, *, days: int, messages: int) -> Overview:
    """Every watchlist over the last `days` days, every destination, and the latest messages."""
    watchlists = list_watchlists(context)
    with context.database.read() as connection:
        stories, states = count_matches(connection, now() - timedelta(days)), count_deliveries(connection)
        return Overview(
            [
                Activity(**vars(one), volume=volume(connection, one, days), stories=stories.get(one.name, 0))
                for one in watchlists
            ],
            [Traffic(one.name, one.type, **states[one.name]) for one in context.settings.destinations],
            recent_deliveries(connection, limit=messages),
        )


def volume(connection: Connection, watchlist: Watchlist, days: int = 30) -> Counts:
    """The number of matches on each of the last `days` days, including today and days with none."""
    today = now().astimezone(time_zone(watchlist.filters.zone)).date()
    shown = [(today - timedelta(back)).isoformat() for back in reversed(range(days))]
    counts = count_by(connection, replace(watchlist.filters, since=shown[0], until=shown[-1]), "day")
    return replace(counts, groups={day: counts.groups.get(day, 0) for day in shown})


def create_watchlist(context: Context, keys: Mapping[str, Any]) -> Watchlist:
    with context.database.write() as connection:
        return _described(context.settings, editing.create(connection, context.settings, keys))


def change_watchlist(
    context: Context, name: str, keys: Mapping[str, Any], version: str | None = None
) -> Watchlist:
    with context.database.write() as connection:
        return _described(context.settings, editing.change(connection, context.settings, name, keys, version))


def delete_watchlist(context: Context, name: str) -> None:
    with context.database.write() as connection:
        editing.delete(connection, context.settings, name)


def list_marks(context: Context, name: str) -> list[Mark]:
    with context.database.read() as connection:
        return marks.marks_of(connection, find_definition(connection, context.settings, name).name)


def mark_irrelevant(context: Context, name: str, article_id: int) -> Mark:
    with context.database.write() as connection:
        return marks.add_mark(
            connection, find_definition(connection, context.settings, name).name, article_id
        )


def undo_mark(context: Context, name: str, mark_id: int) -> None:
    with context.database.write() as connection:
        marks.remove_mark(connection, find_definition(connection, context.settings, name).name, mark_id)


def _described(settings: Settings, definition: WatchlistSettings) -> Watchlist:
    return Watchlist(
        **{key: value for key, value in definition if key not in {"query", "filters"}},
        filters=definition.filters_in(settings.timezone),
        version=editing.version_of(definition),
        editable=definition not in settings.watchlists,
        missing_destinations=missing_destinations(settings, definition),
    )
