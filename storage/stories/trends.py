"""Terms that are rising against the past week."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection, Row, select

from ringkas.errors import InputError
from ringkas.stories.rising import RisingTerm, find_rising
from storage.database.bulk import among
from storage.database.connection import now
from storage.filters import Filters
from storage.names.mentions import unpack_forms
from storage.search.selection import ArticleSelection
from storage.stories.period import in_period
from storage.tables.articles import articles
from storage.tables.names import article_names, names

_DAY = timedelta(days=1)
_WEEK = timedelta(weeks=1)
_MOST_HEADLINES = 15_000
_SUBJECTS = (
    select(article_names.c.forms, names.c.key)
    .join_from(article_names, names, names.c.id == article_names.c.name_id)
    # A name that only the headline has is often a mistake, since headlines capitalise every word.
    .where(among(article_names.c.article_id), article_names.c.about, article_names.c.mentions > 1)
    .distinct()
)


def rising_terms(connection: Connection, filters: Filters, limit: int = 10) -> list[RisingTerm]:
    """Terms in far more of the period's headlines than of the week's before it. Default period: 24 hours.

    There are none if nothing matches in that week, since then everything would be rising.
    """
    start, end = filters.period()
    start = start or (end or now()) - _DAY
    before = _headlines(connection, _between(filters, start - _WEEK, start))
    if not before:
        return []
    period = _between(filters, start, end)
    latest = _headlines(connection, period)
    subjects = connection.execute(_SUBJECTS, {"ids": [row.id for row in latest]})
    rising = find_rising(
        [row.title for row in latest],
        [row.title for row in before],
        limit,
        [row.story_id for row in latest],
        [form for packed, key in subjects for form in unpack_forms(packed, key)],
    )
    return [_searched(connection, period, term) for term in rising]


def _between(filters: Filters, start: datetime, end: datetime | None) -> Filters:
    return replace(filters, since=start.isoformat(), until=end.isoformat() if end else None, dated=True)


def _headlines(connection: Connection, filters: Filters) -> Sequence[Row[int, str, int]]:
    """Those of the newest matching articles."""
    statement = (
        select(articles.c.id, articles.c.title, articles.c.story_id)
        .where(*in_period(connection, filters), articles.c.title.is_not(None))
        .order_by(articles.c.dated_at.desc())
    )
    return connection.execute(statement.limit(_MOST_HEADLINES)).all()


def _searched(connection: Connection, filters: Filters, term: RisingTerm) -> RisingTerm:
    """The term with its query, counted by that search, which also finds other forms of the words."""
    query = f'title:"{term.term}"' + (f" ({filters.query})" if filters.query else "")
    try:
        found, _ = ArticleSelection.of(connection, replace(filters, query=query)).count(exact=True)
    except InputError:  # the reader's own query is too long to add to
        return term
    return replace(term, articles=found, query=query)
