"""Matches newly analysed articles against the watchlists, and queues their alerts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache

from sqlalchemy import Connection

from ringkas.tone.model_file import load_tone_model
from storage.archive.articles import Article
from storage.database.connection import now
from storage.results.base import Analysed
from storage.tone.subjects import tones_towards
from storage.watchlists import matches, outbox
from storage.watchlists.matches import Match, PreparedSearch
from workers.settings.root import Settings
from workers.settings.watchlists import LONGEST_AGE_HOURS, WatchlistSettings
from workers.watchlists.definitions import MAX_SAVED, all_definitions
from workers.watchlists.deliveries import forget_old, queue_stories
from workers.watchlists.messages import alert_of
from workers.watchlists.spikes import queue_spike_alert

_CLOCK_SLACK = timedelta(hours=9)  # Papua's local time, mislabelled as UTC, is this far in the future


def queue_alerts(connection: Connection, settings: Settings, results: Sequence[Analysed]) -> None:
    """The articles must already be in the search index and in their stories."""
    moment = now()
    ages = {
        result.article.id: moment - date
        for result in results
        if (date := _news_date(result.article, moment))
        and moment - date <= timedelta(hours=LONGEST_AGE_HOURS)
    }
    if not ages:
        return
    active = {one.name: one for one in all_definitions(connection, settings) if not one.paused}
    if not (found := _fresh_matches(connection, settings, active, ages)):
        return
    newsworthy = _of_wanted_tone(connection, settings, active, found)
    # Oldest first, so that a story's alert shows its first article.
    newsworthy.sort(key=lambda match: (-ages[match.article_id], match.article_id))

    outbox.lock(connection)
    by_id = {result.article.id: result for result in results}
    alerts = defaultdict(list)
    for match in matches.record_new(connection, newsworthy):
        alert = alert_of(by_id[match.article_id], match.story_id)
        if active[match.watchlist].only_negative:
            alert["tone"] = "negatif"
        alerts[match.watchlist].append(alert)
    if alerts:
        queue_stories(connection, settings, [active[name] for name in alerts], alerts)
        forget_old(connection)
    for name in sorted({match.watchlist for match in found}):
        if active[name].spike_alerts:
            queue_spike_alert(connection, settings, active[name], moment)


def _fresh_matches(
    connection: Connection,
    settings: Settings,
    watchlists: Mapping[str, WatchlistSettings],
    ages: Mapping[int, timedelta],
) -> list[Match]:
    """The matches that are within their watchlist's `max_age_hours`."""
    limits = {name: timedelta(hours=one.max_age_hours) for name, one in watchlists.items()}
    longest = max(limits.values(), default=timedelta.min)
    if not (ids := [article_id for article_id, age in ages.items() if age <= longest]):
        return []
    searches = {name: _prepare(one, settings.timezone) for name, one in watchlists.items()}
    found = matches.find_matches(connection, searches, ids)
    return [match for match in found if ages[match.article_id] <= limits[match.watchlist]]


def _of_wanted_tone(
    connection: Connection,
    settings: Settings,
    watchlists: Mapping[str, WatchlistSettings],
    found: Sequence[Match],
) -> list[Match]:
    """Where a watchlist wants only negative news, drop its other matches."""
    to_judge = defaultdict(list)
    for match in found:
        if watchlists[match.watchlist].only_negative:
            to_judge[match.watchlist].append(match.article_id)
    negative = {
        name: _negative(connection, settings, ids, watchlists[name]) for name, ids in to_judge.items()
    }
    return [
        one for one in found if one.watchlist not in negative or one.article_id in negative[one.watchlist]
    ]


def _negative(
    connection: Connection, settings: Settings, ids: list[int], watchlist: WatchlistSettings
) -> set[int]:
    if not watchlist.subject:
        return matches.with_tone(connection, ids, "negatif")
    tones = tones_towards(connection, ids, watchlist.subject, load_tone_model(settings.analysis.tone_model))
    return {article_id for article_id, one in tones.items() if one.tone == "negatif"}


def _news_date(article: Article, moment: datetime) -> datetime | None:
    """The date that decides whether an article is fresh, or None if it must raise no alert.

    That is its publication date if plausible. Otherwise, a feed's article counts from its arrival.
    """
    if article.origin == "backfill":
        return None
    if article.published_at and article.published_at <= moment + _CLOCK_SLACK:
        return article.published_at
    if article.origin != "feed":
        return None
    return min(filter(None, (article.modified_at, article.dated_at)), default=moment)


@lru_cache(maxsize=2 * MAX_SAVED)
def _prepare(watchlist: WatchlistSettings, zone: str) -> PreparedSearch:
    # Nobody can have marked a new article irrelevant yet, so that filter is left out.
    return PreparedSearch.of(replace(watchlist.filters_in(zone), relevant_to=None))
