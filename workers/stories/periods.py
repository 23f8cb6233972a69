"""The default period of a digest or a list of stories."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from storage.database.connection import now
from storage.filters import Filters, time_zone
from storage.search.hits import search
from storage.stories.reading import newest_date

_USUAL_PERIOD = timedelta(hours=24)


def with_period(filters: Filters, moment: datetime) -> Filters:
    """The filters with their period fixed. By default it is 24 hours long, and ends at `moment`.

    The fixed end keeps an article dated in the future out of every daily digest before that date.
    """
    start, end = filters.period(moment)
    end = end or max(moment, start or moment)
    # Search compares whole seconds. Rounding outwards makes it count the same articles as a list of stories.
    end = (end + timedelta(microseconds=999_999)).replace(microsecond=0)
    start = (start or end - _USUAL_PERIOD).replace(microsecond=0)
    return replace(filters, since=start.isoformat(), until=end.isoformat())


def with_latest_period(connection: Connection, filters: Filters) -> Filters:
    """With no period: the 24 hours up to the newest match, so that an old archive also shows stories."""
    return with_period(
        filters, now() if filters.since or filters.until else newest_match(connection, filters)
    )


def with_period_of_story(connection: Connection, filters: Filters, story_id: int) -> Filters:
    """With no period: the 24 hours up to the newest match or, if the story ended earlier, its last day."""
    period = with_latest_period(connection, filters)
    own = replace(filters, story=story_id)
    if filters.since or filters.until or newest_date(connection, replace(period, story=story_id)):
        return period
    last_day = newest_match(connection, own).astimezone(time_zone(filters.zone)).date().isoformat()
    return with_period(replace(filters, since=last_day, until=last_day), now())


def newest_match(connection: Connection, filters: Filters) -> datetime:
    """The moment just after the newest matching article, or now if none matches."""
    moment = now()
    # Leave out future dates, or one misdated article would move the period away from all the others.
    past = filters if filters.since or filters.until else replace(filters, until=moment.isoformat())
    newest = newest_date(connection, past)
    return min(moment, newest + timedelta(microseconds=1)) if newest else moment


def explain_emptiness(connection: Connection, filters: Filters) -> str:
    """Why a period has no stories, and what to ask for instead."""
    if newest := newest_date(connection, replace(filters, since=None, until=None)):
        day = newest.astimezone(time_zone(filters.zone)).date()
        period = "that period" if filters.since or filters.until else "the last 24 hours"
        return (
            f"Nothing in {period}. The newest matching article is of {day}; try --since {day} --until {day}."
        )
    if search(connection, replace(filters, since=None, until=None), limit=1).hits:
        return "The matching articles were imported without a date, so they belong to no period."
    if search(connection, Filters(), limit=1).hits:
        return "No stored article matches, in any period."
    return (
        "No articles yet. Fetch some with `ringkas run --once`, or bring your own with `ringkas import FILE`."
    )
