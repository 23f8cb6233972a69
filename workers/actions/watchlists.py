"""Listing watchlists, with their volume, matches and deliveries."""

from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import Connection

from ringkas.errors import NotFoundError
from storage.database.connection import now
from storage.filters import Filters, time_zone
from storage.search.counts import Counts, count_by
from storage.search.hits import Hit, search
from storage.watchlists.history import DeliveryRecord, count_deliveries, recent_deliveries
from storage.watchlists.matches import count_matches
from workers.actions.transactions import reading
from workers.context import Context
from workers.settings.root import Settings


@dataclass(frozen=True)
class Watchlist:
    name: str
    filters: Filters  # with the query, and the reader's time zone
    destinations: tuple[str, ...]  # only their names
    alerts: bool
    digest: str | None  # a cron line


@dataclass(frozen=True)
class Activity(Watchlist):
    volume: Counts
    stories: int  # matched as news in the same days


@dataclass(frozen=True)
class Traffic:
    """A destination, and how many of its messages on record are in each state."""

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


def show_watchlist(context: Context, name: str, limit: int) -> WatchlistDetails:
    watchlist = find_watchlist(context.settings, name)
    with context.database.read() as connection:
        matches = search(connection, watchlist.filters, limit=limit, fold=True).hits
        return WatchlistDetails(
            watchlist, volume(connection, watchlist), matches, recent_deliveries(connection, name)
        )


@reading
def overview(connection: Connection, settings: Settings, *, days: int, messages: int) -> Overview:
    """Every watchlist over the last `days` days, every destination, and the latest messages."""
    stories, states = count_matches(connection, now() - timedelta(days)), count_deliveries(connection)
    return Overview(
        [
            Activity(**vars(one), volume=volume(connection, one, days), stories=stories.get(one.name, 0))
            for one in list_watchlists(settings)
        ],
        [Traffic(one.name, one.type, **states[one.name]) for one in settings.destinations],
        recent_deliveries(connection, limit=messages),
    )


def list_watchlists(settings: Settings) -> list[Watchlist]:
    """In the order of the settings file."""
    return [
        Watchlist(one.name, one.filters_in(settings.timezone), one.destinations, one.alerts, one.digest)
        for one in settings.watchlists
    ]


def find_watchlist(settings: Settings, name: str) -> Watchlist:
    for watchlist in list_watchlists(settings):
        if watchlist.name == name:
            return watchlist
    raise NotFoundError("there is no watchlist {name!r}; `ringkas watchlists` lists them", name=name)


def volume(connection: Connection, watchlist: Watchlist, days: int = 30) -> Counts:
    """Matching articles on each of the last `days` days, today and empty days included: a chart's bars."""
    today = now().astimezone(time_zone(watchlist.filters.zone)).date()
    shown = [(today - timedelta(back)).isoformat() for back in reversed(range(days))]
    counts = count_by(connection, replace(watchlist.filters, since=shown[0], until=shown[-1]), "day")
    return replace(counts, groups={day: counts.groups.get(day, 0) for day in shown})
