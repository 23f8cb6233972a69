"""The period of a digest or a list of stories, where the reader gave none or only its end."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from storage.database import now
from storage.filters import Filters, time_zone
from storage.stories.reading import newest_date

_USUAL_PERIOD = timedelta(hours=24)


def with_period(filters: Filters, moment: datetime) -> Filters:
    """The filters with their period fixed as seen from `moment`. With no start, it is 24 hours long."""
    start, end = filters.period(moment)
    start = start or (end or moment) - _USUAL_PERIOD
    return replace(filters.pinned(moment), since=start.isoformat())


def with_latest_period(connection: Connection, filters: Filters) -> Filters:
    """With no period at all: the 24 hours up to the newest match, so that an old archive has some too."""
    moment = now()
    if not filters.since and not filters.until:
        moment = newest_date(connection, replace(filters, until=moment.isoformat())) or moment
    return with_period(filters, moment)


def explain_emptiness(connection: Connection, filters: Filters) -> str:
    """Why a period has no stories, and what to ask for instead."""
    if newest := newest_date(connection, replace(filters, since=None, until=None)):
        day = newest.astimezone(time_zone(filters.zone)).date()
        period = "that period" if filters.since or filters.until else "the last 24 hours"
        return f"Nothing in {period}. The newest matching article is of {day}; try --since {day}."
    if newest_date(connection, Filters()):
        return "No stored article matches, in any period."
    return (
        "No articles yet. Fetch some with `ringkas run --once`, or bring your own with `ringkas import FILE`."
    )
