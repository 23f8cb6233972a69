"""What a watchlist's page shows. The figures are its report's own, so the two always agree."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, datetime

from sqlalchemy import Connection

from ringkas.tone.model_file import load_tone_model
from ringkas.tone.subjects import subject_key
from storage.database.connection import now
from storage.filters import Filters
from storage.queue import runs, schedules
from storage.queue.runs import Run
from storage.search.hits import Hit, load_hits
from storage.tone.corrections import ToneCorrection, corrections_in_force
from storage.watchlists.history import DeliveryRecord, deliveries_with, recent_deliveries
from storage.watchlists.marks import Mark, marks_of
from storage.watchlists.spikes import Spike, latest_spikes
from workers.actions.transactions import reading
from workers.actions.watchlists import Watchlist, find_watchlist
from workers.context import Context
from workers.reports.figures import Figures, gather
from workers.reports.request import ReportRequest
from workers.settings.jobs import Schedule
from workers.watchlists.definitions import find_definition
from workers.watchlists.spikes import window

_MESSAGES_SHOWN = 10
_SPIKES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Planned:
    """A digest or a report that is sent on a schedule."""

    entry: Schedule
    next_at: datetime | None
    last_run: Run | None


@dataclass(frozen=True, slots=True)
class Dashboard:
    watchlist: Watchlist
    figures: Figures
    marks: list[Mark]
    planned: list[Planned]
    spikes: list[tuple[Spike, Filters]]  # each with the search for its hours
    deliveries: list[DeliveryRecord]  # alerts, digests and reports, newest first


@dataclass(frozen=True, slots=True)
class Card:
    hit: Hit
    correction: ToneCorrection | None  # the one that decides its tone in this watchlist


def load_dashboard(context: Context, name: str, since: date | None, until: date | None) -> Dashboard:
    """With no days given, the week up to the newest match."""
    watchlist, settings = find_watchlist(context, name), context.settings
    filters = watchlist.filters
    if since or until:
        first, last = (day.isoformat() if day else None for day in (since, until))
        filters = replace(filters, since=first, until=last or "today")
    request = ReportRequest(filters, watchlist.subject, watchlist.rivals)
    model = load_tone_model(settings.analysis.tone_model) if watchlist.subject else None
    with context.database.read() as connection:
        times = schedules.next_times(connection)
        planned = [
            Planned(entry, times.get(entry.name), next(iter(runs.latest(connection, 1, entry.name)), None))
            for entry in find_definition(connection, settings, name).schedules()
        ]
        spikes = latest_spikes(connection, name, _SPIKES_SHOWN)
        keys = [one.message_key for one in spikes]
        keys += [one.last_run.message_key for one in planned if one.last_run]
        return Dashboard(
            watchlist,
            gather(connection, request, model, now()),
            marks_of(connection, name),
            planned,
            [(spike, window(watchlist.filters, spike.until)) for spike in spikes],
            _latest_messages(connection, name, keys),
        )


@reading
def load_cards(connection: Connection, watchlist: Watchlist, ids: Collection[int]) -> dict[int, Card]:
    key, cards = subject_key(watchlist.subject) if watchlist.subject else "", {}
    for article_id, hit in load_hits(connection, watchlist.filters, ids).items():
        in_force = corrections_in_force(connection, article_id)
        cards[article_id] = Card(hit, in_force.get(key) or in_force.get(""))
    return cards


def _latest_messages(connection: Connection, name: str, keys: list[str]) -> list[DeliveryRecord]:
    others = (one for key in keys for one in deliveries_with(connection, key))
    return sorted([*recent_deliveries(connection, name, _MESSAGES_SHOWN), *others], key=lambda one: -one.id)
