"""Terms that are rising against the past week."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection, Row, select

from ringkas.stories.rising import RisingTerm, find_rising
from storage.database.connection import now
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
    before = [title for title, _ in _headlines(connection, filters, start - _WEEK, start)]
    latest = _headlines(connection, filters, start, end) if before else []
    return find_rising([title for title, _ in latest], before, limit, [story for _, story in latest])


def _headlines(
    connection: Connection, filters: Filters, start: datetime, end: datetime | None
) -> Sequence[Row[str, int]]:
    """The (headline, story id) of the period's newest matching articles."""
    period = replace(filters, since=start.isoformat(), until=end.isoformat() if end else None)
    statement = (
        select(articles.c.title, articles.c.story_id)
        .where(*in_period(connection, period), articles.c.title.is_not(None))
        .order_by(articles.c.dated_at.desc())
    )
    return connection.execute(statement.limit(_MOST_HEADLINES)).all()
