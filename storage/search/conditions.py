"""Filters as SQL."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, case, exists, false, func, not_, or_, select

from ringkas.tone.labels import tone_named
from storage.filters import Filters, Names, fold_name
from storage.search.facets import second_topics, values_of
from storage.search.fulltext import index_of
from storage.search.prefixes import Field
from storage.search.query import AllOf, AnyOf, Not, Query, split_query
from storage.search.resolving import RESOLVED, resolve
from storage.tables.articles import articles
from storage.tables.search import LAST_KEY, entries, key_at
from storage.tables.watchlists import marks

Conditions = list[ColumnElement[bool]]

SHOWN_TOPIC = func.coalesce(articles.c.label, articles.c.topic)
SHOWN_SECOND_TOPIC = case((articles.c.label.is_(None), articles.c.second_topic))  # a label replaces both
SHOWN_TONE = func.coalesce(articles.c.tone_label, articles.c.tone)
Columns = Mapping[str, ColumnElement[Any]]  # named as in `entries`
_ENTRY_COLUMNS: Columns = dict(entries.c.items())
_ARTICLE_COLUMNS: Columns = {
    **dict(articles.c["source", "region", "section", "story_id"].items()),
    "article_id": articles.c.id,
    "topic": SHOWN_TOPIC,
    "tone": SHOWN_TONE,
    "confidence": case((articles.c.label.is_(None), articles.c.confidence), else_=1.0),
    "methods": select(entries.c.methods)
    .where(entries.c.article_id == articles.c.id)
    .correlate_except(entries)
    .scalar_subquery(),
}


def matching(connection: Connection, filters: Filters) -> Conditions:
    """Conditions on `articles` that keep the analysed ones that match.

    Each article is checked by itself, so the cost follows the rows that the statement visits: right for a
    bundle of ids, a period, or paging by id. To find words in a whole archive, see `selection.all_matching`.
    Names are matched against the values stored now, so do not keep the conditions for later.
    """
    conditions = article_conditions(connection, filters)
    if query := resolve(connection, filters):
        has_words = index_of(connection).contains(query, entries.c.key)
        its_entry = exists().select_from(entries).where(entries.c.article_id == articles.c.id, has_words)
        # CASE keeps this a lookup for each row. PostgreSQL might turn a bare EXISTS into a full join.
        conditions.append(case((its_entry.correlate_except(entries), True), else_=False))
    return conditions


def article_conditions(connection: Connection, filters: Filters) -> Conditions:
    """Conditions on `articles` for all but the words and names."""
    conditions: Conditions = [articles.c.analysed_at.is_not(None)]
    start, end = filters.period()
    if start:
        conditions.append(articles.c.dated_at >= start)
    if end:
        conditions.append(articles.c.dated_at < end)
    return conditions + _conditions(connection, filters, _ARTICLE_COLUMNS)


def entry_conditions(connection: Connection, filters: Filters) -> Conditions:
    """Conditions on `entries` for all but the words, the names and the period."""
    return _conditions(connection, filters, _ENTRY_COLUMNS)


def key_range(filters: Filters) -> tuple[int, int]:
    """The first and last key of the period. Keys hold whole seconds, so it is rounded outwards."""
    start, end = filters.period()
    last = key_at(end + timedelta(microseconds=999_999)) - 1 if end else LAST_KEY
    return key_at(start) if start else 0, last


def _conditions(connection: Connection, filters: Filters, columns: Columns) -> Conditions:
    given = [
        _SQL[one.field](connection, columns, values)
        for one, values in filters.given()
        if one.field not in {"since", "until", *RESOLVED}
    ]
    return given + [_prefixed(connection, columns, part) for part in split_query(filters.query)[1]]


def _prefixed(connection: Connection, columns: Columns, part: Query) -> ColumnElement[bool]:
    if isinstance(part, Not):
        return _unless(_prefixed(connection, columns, part.part))
    if isinstance(part, AllOf | AnyOf):
        join = and_ if isinstance(part, AllOf) else or_
        return join(*(_prefixed(connection, columns, one) for one in part.parts))
    assert isinstance(part, Field)
    return _SQL[part.name](connection, columns, (part.value,))


def _unless(condition: ColumnElement[bool]) -> ColumnElement[bool]:
    """Unlike NOT, this keeps an article that has no value in the column."""
    return not_(func.coalesce(condition, false()))


def _named(facet: str, connection: Connection, columns: Columns, names: Names) -> ColumnElement[bool]:
    return _spelled_like(columns[facet], values_of(connection, facet), names)


def _spelled_like(column: ColumnElement[Any], stored: list[str], names: Names) -> ColumnElement[bool]:
    """Spellings are compared in Python: the databases fold case differently, and could not use an index."""
    wanted = set(map(fold_name, names))
    found = [value for value in stored if fold_name(value) in wanted]
    return column.in_(found) if found else false()


def _in_either_topic(connection: Connection, columns: Columns, names: Names) -> ColumnElement[bool]:
    is_second = _spelled_like(articles.c.second_topic, second_topics(connection), names)
    as_second = has_row(columns, articles.c.id, is_second, articles.c.label.is_(None))
    return or_(_named("topic", connection, columns, names), as_second)


def _in_regions(connection: Connection, columns: Columns, names: Names) -> ColumnElement[bool]:
    scopes = {"national": columns["region"].is_(None), "regional": func.length(columns["region"]) > 0}
    wanted = (scopes[name] for name in map(fold_name, names) if name in scopes)
    return or_(_named("region", connection, columns, names), *wanted)


def _by_method(connection: Connection, columns: Columns, methods: Names) -> ColumnElement[bool]:
    having = [names for names in values_of(connection, "methods") if methods[0] in names.split()]
    return columns["methods"].in_(having) if having else false()


def _in_story(connection: Connection, columns: Columns, ids: tuple[int]) -> ColumnElement[bool]:
    if "story_id" in columns:
        return columns["story_id"] == ids[0]
    return has_row(columns, articles.c.id, articles.c.story_id == ids[0])


def _has_date(connection: Connection, columns: Columns, _: tuple[bool]) -> ColumnElement[bool]:
    """A feed's item is new when it is stored, even without a date. An imported row may be of any age."""
    own = articles.alias()
    dated = or_(own.c.published_at.is_not(None), own.c.origin != "import")
    return select(dated).where(own.c.id == columns["article_id"]).correlate_except(own).scalar_subquery()


def has_row(
    columns: Columns, article_id: ColumnElement[int], *where: ColumnElement[bool]
) -> ColumnElement[bool]:
    """Whether another table has such a row for the article. It may have many, and they count as one match."""
    return columns["article_id"].in_(select(article_id).where(*where).correlate(None))


# For each field of `Filters`: its condition, given the connection, the columns and the filter's values.
_SQL: dict[str, Callable[[Connection, Columns, Any], ColumnElement[bool]]] = {
    "topics": partial(_named, "topic"),
    "any_topics": _in_either_topic,
    "sources": partial(_named, "source"),
    "sections": partial(_named, "section"),
    "tones": lambda _, columns, names: columns["tone"].in_(sorted(set(map(tone_named, names)))),
    "regions": _in_regions,
    "not_topics": lambda *given: _unless(_named("topic", *given)),
    "not_sources": lambda *given: _unless(_named("source", *given)),
    "method": _by_method,
    "min_confidence": lambda _, columns, values: columns["confidence"] >= values[0],
    "story": _in_story,
    "dated": _has_date,
    "relevant_to": lambda _, columns, names: (
        ~has_row(columns, marks.c.article_id, marks.c.watchlist == names[0])
    ),
}
