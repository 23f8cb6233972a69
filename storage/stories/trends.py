"""Terms that are rising against the past week."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from ringkas.stories.rising import RisingTerm, find_rising
from storage.database import now
from storage.filters import Filters
from storage.stories.period import in_period
from storage.tables.articles import articles

_DAY = timedelta(days=1)
_WEEK = timedelta(weeks=1)
_MOST_HEADLINES = 15_000


def rising_terms(connection: Connection, filters: Filters, limit: int = 10) -> list[RisingTerm]:
    """Terms in far more of the period's headlines than of the week's before it. Default period: 24 hours.

    There are none if nothing matches in that week, since then everything would be rising.
    """
    start, end = filters.period()
    start = start or (end or now()) - _DAY
    before = _headlines(connection, filters, start - _WEEK, start)
    return find_rising(_headlines(connection, filters, start, end), before, limit) if before else []


def _headlines(connection: Connection, filters: Filters, start: datetime, end: datetime | None) -> list[str]:
    period = replace(filters, since=start.isoformat(), until=end.isoformat() if end else None)
    statement = select(articles.c.title).where(*in_period(connection, period), articles.c.title.is_not(None))
    return list(connection.scalars(statement.order_by(articles.c.dated_at.desc()).limit(_MOST_HEADLINES)))
