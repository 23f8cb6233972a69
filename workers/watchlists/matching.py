"""Matches fresh articles against the watchlists."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache

from sqlalchemy import Connection

from storage.archive.articles import Article
from storage.database.connection import now
from storage.results.base import Analysed
from storage.watchlists import matches, outbox
from storage.watchlists.matches import Watched
from workers.settings.root import Settings
from workers.settings.watchlists import WatchlistSettings
from workers.watchlists.deliveries import forget_old, queue_stories
from workers.watchlists.messages import alert_of

_CLOCK_SLACK = timedelta(hours=9)  # Papua's local time, mislabelled as UTC, is this far in the future


def queue_alerts(connection: Connection, settings: Settings, results: Sequence[Analysed]) -> None:
    """Queue alerts for the articles that match a watchlist. They must be indexed and have their stories."""
    if not settings.watchlists:
        return
    moment = now()
    horizon = moment - timedelta(hours=max(one.max_age_hours for one in settings.watchlists))
    dates = {
        result.article.id: date
        for result in results
        if (date := _news_date(result.article, moment)) and date >= horizon
    }
    if not dates:
        return
    watched, ages = _prepared(settings.watchlists, settings.timezone)
    fits = matches.fitting(connection, watched, dates)
    fits = [fit for fit in fits if moment - dates[fit.article_id] <= ages[fit.watchlist]]
    if not fits:
        return

    outbox.lock(connection)
    fits.sort(
        key=lambda fit: (dates[fit.article_id], fit.article_id)
    )  # a story's alert shows its first article
    by_id = {result.article.id: result for result in results}
    alerts = defaultdict(list)
    for fit in matches.record_new(connection, fits):
        alerts[fit.watchlist].append(alert_of(by_id[fit.article_id], fit.story_id))
    if alerts:
        queue_stories(connection, settings, alerts)
        forget_old(connection)


def _news_date(article: Article, moment: datetime) -> datetime | None:
    """The publication date if it is plausible, else when a feed brought it. None if it is not news."""
    if article.origin == "backfill":
        return None
    if article.published_at and article.published_at <= moment + _CLOCK_SLACK:
        return article.published_at
    if article.origin != "feed":
        return None
    return min(filter(None, (article.modified_at, article.dated_at)), default=moment)


@lru_cache(maxsize=4)
def _prepared(
    watchlists: tuple[WatchlistSettings, ...], zone: str
) -> tuple[dict[str, Watched], dict[str, timedelta]]:
    """Each watchlist's prepared filters and greatest article age, by name."""
    return (
        {one.name: Watched.of(one.filters_in(zone)) for one in watchlists},
        {one.name: timedelta(hours=one.max_age_hours) for one in watchlists},
    )
