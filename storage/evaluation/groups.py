"""The ways in which an evaluation can be broken down, as SQL over `articles`."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Text, case, cast, func, literal, null, select

from ringkas.errors import InputError
from storage.filters import time_zone
from storage.search.conditions import SHOWN_TOPIC
from storage.tables.articles import articles
from storage.tables.results import summaries

PERIODS = ("day", "week", "month")
GROUPS = ("method", "source", "topic", "scope", "region", "length", *PERIODS)
SHORT_WORDS = 800

Tally = Row[*tuple[Any, ...]]  # a row of aggregates, whose `part` is the group


def group_of(connection: Connection, by: str, zone: str) -> ColumnElement[Any]:
    """An article's group as text; null for "method". A period is named by its first day."""
    match by:
        case "method":
            return cast(null(), Text)
        case "source":
            return articles.c.source
        case "topic":
            return SHOWN_TOPIC
        case "scope":
            return case((articles.c.region.is_(None), "national"), else_="regional")
        case "region":
            return func.coalesce(articles.c.region, "national")
        case "length":
            shown = summaries.alias()
            words = select(shown.c.article_words).where(
                shown.c.article_id == articles.c.id, shown.c.method_id == articles.c.summary_method_id
            )
            return case((words.scalar_subquery() <= SHORT_WORDS, "short"), else_="long")
        case _ if by in PERIODS:
            return _period(connection, by, time_zone(zone).key)
    raise InputError("cannot group by {by!r}; choose from {choices}", by=by, choices=", ".join(GROUPS))


def _period(connection: Connection, unit: str, zone: str) -> ColumnElement[Any]:
    if connection.dialect.name == "postgresql":
        local = func.timezone(literal(zone), articles.c.dated_at)
        return func.to_char(func.date_trunc(unit, local), "YYYY-MM-DD")
    if not connection.info.get("first_day"):  # SQLite knows no time zones
        driver: Any = connection.connection.driver_connection
        driver.create_function("first_day", 3, _first_day, deterministic=True)
        connection.info["first_day"] = True
    return func.first_day(func.substr(articles.c.dated_at, 1, len("2026-08-12 09:30")), unit, zone)


@lru_cache(1024)
def _first_day(minute: str, unit: str, zone: str) -> str:
    day = datetime.fromisoformat(minute).replace(tzinfo=UTC).astimezone(time_zone(zone)).date()
    back = {"day": 0, "week": day.weekday(), "month": day.day - 1}[unit]
    return (day - timedelta(back)).isoformat()
