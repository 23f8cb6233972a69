"""The ways in which an evaluation can be broken down, as SQL over `articles`."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Text, case, cast, func, null, select

from ringkas.errors import InputError
from storage.database.dialects import dialect_of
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
            return dialect_of(connection).first_day(articles.c.dated_at, by, time_zone(zone).key)
    raise InputError("cannot group by {by!r}; choose from {choices}", by=by, choices=", ".join(GROUPS))
