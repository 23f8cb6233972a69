"""Alerts on a sudden rise in a watchlist's volume."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from ringkas.messages.language import Language
from storage.filters import Filters
from storage.search.counts import count
from storage.search.hits import search
from storage.watchlists.spikes import Spike, latest_spikes, record_spike
from workers.display.controls import one_line
from workers.display.hyperlinks import web_link
from workers.settings.root import Settings
from workers.settings.watchlists import WatchlistSettings
from workers.watchlists.definitions import language_of
from workers.watchlists.deliveries import queue_notification
from workers.watchlists.messages import Notification, as_subject, shorten

WINDOW_HOURS = 6
_WINDOW = timedelta(hours=WINDOW_HOURS)
_FEWEST_ARTICLES = 5
_FACTOR = 3
_DAYS_COMPARED = 7
_FEWEST_DAYS = 2
_QUIET_TIME = timedelta(hours=24)  # after an alert, so that one rise is announced once
_HEADLINES = 5


def queue_spike_alert(
    connection: Connection, settings: Settings, watchlist: WatchlistSettings, moment: datetime
) -> None:
    """Record and announce a rise, if there is one. The caller holds `outbox.lock`."""
    if any(moment - one.until < _QUIET_TIME for one in latest_spikes(connection, watchlist.name, 1)):
        return
    until = moment.replace(microsecond=0) + timedelta(seconds=1)
    filters = watchlist.filters_in(settings.timezone)
    if not (rise := measure_rise(connection, filters, until)):
        return
    spike = record_spike(connection, watchlist.name, until - _WINDOW, until, *rise)
    message = _notification(connection, watchlist.name, filters, spike, language_of(settings, watchlist))
    queue_notification(connection, settings, watchlist.destinations, spike.message_key, message)


def measure_rise(connection: Connection, filters: Filters, until: datetime) -> tuple[int, float] | None:
    """The recent and the usual number of matches, if the recent one is far higher.

    News follows the clock, so the usual number is the mean over the same hours of the past week.
    Days on which nothing was collected in those hours are left out.
    """

    def articles(chosen: Filters, days_back: int = 0) -> int:
        return count(connection, window(chosen, until - timedelta(days_back)), exact=True).total

    if (recent := articles(filters)) < _FEWEST_ARTICLES:
        return None
    totals = {back: total for back in range(1, _DAYS_COMPARED + 1) if (total := articles(Filters(), back))}
    earlier = sum(articles(filters, back) for back in totals)
    if len(totals) < _FEWEST_DAYS or recent < _FACTOR * earlier / len(totals):
        return None
    # Every subject rises when more is collected, as after a first run or a new source. So the matches must
    # also have risen against the other news. Adding 1 keeps a thin history from passing as a quiet one.
    others, others_earlier = articles(Filters()) - recent, sum(totals.values()) - earlier
    if recent * others_earlier < _FACTOR * (earlier + 1) * others:
        return None
    return recent, earlier / len(totals)


def window(filters: Filters, until: datetime) -> Filters:
    """The search for the hours that are counted."""
    return replace(filters, since=(until - _WINDOW).isoformat(), until=until.isoformat(), dated=True)


def _notification(
    connection: Connection, name: str, filters: Filters, spike: Spike, language: Language
) -> Notification:
    hits = search(connection, window(filters, spike.until), limit=100, fold=True).hits
    headlines = [
        {"title": shorten(one_line(hit.title or hit.summary), 300), "url": web_link(hit.url)}
        for hit in sorted(hits, key=lambda hit: -hit.others)[:_HEADLINES]
    ]
    rise = language.say(
        "Sudden rise: {articles} in {hours} hours, against the usual {usual:,.1f}",
        articles=language.counted(spike.articles),
        hours=WINDOW_HOURS,
        usual=spike.usual,
    )
    subject = as_subject(f"[{name}] {rise}")
    text = "\n\n".join([subject, *("\n".join(filter(None, one.values())) for one in headlines)])
    data = {
        "watchlist": name,
        "since": spike.since.isoformat(),
        "until": spike.until.isoformat(),
        "articles": spike.articles,
        "usual": round(spike.usual, 1),
        "headlines": headlines,
    }
    return Notification("watchlist.spiked", subject, text, "", data)
