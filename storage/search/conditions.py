"""Filters as SQL."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, exists, false, func, or_, select

from storage.filters import Filters
from storage.search.facets import values_of
from storage.search.fulltext import index_of
from storage.search.query import parse
from storage.tables.articles import articles
from storage.tables.search import LAST_KEY, entries, key_at

Conditions = list[ColumnElement[bool]]

SHOWN_TOPIC = func.coalesce(articles.c.label, articles.c.topic)
_AS_IN_ENTRIES: dict[str, ColumnElement[Any]] = {
    **dict(articles.c["source", "region", "section"].items()),
    "topic": SHOWN_TOPIC,
    "confidence": case((articles.c.label.is_(None), articles.c.confidence), else_=1.0),
}


def matching(connection: Connection, filters: Filters) -> Conditions:
    """Conditions on `articles` that keep the analysed ones that match.

    Each article is checked by itself, so the cost follows the rows that the statement visits: right for a
    bundle of ids, a period, or paging by id. To find words in a whole archive, see `selection.all_matching`.
    Names are matched against the values stored now, so do not keep the conditions for later.
    """
    conditions: Conditions = [articles.c.analysed_at.is_not(None)]
    start, end = filters.period()
    if start:
        conditions.append(articles.c.dated_at >= start)
    if end:
        conditions.append(articles.c.dated_at < end)
    if filters.story is not None:
        conditions.append(articles.c.story_id == filters.story)
    conditions += _on_columns(connection, filters, _AS_IN_ENTRIES)
    of_entry = [_has_method(connection, filters.method)] if filters.method else []
    if query := parse(filters.query):
        of_entry.append(index_of(connection).contains(query, entries.c.key))
    if of_entry:
        its_entry = exists().select_from(entries).where(entries.c.article_id == articles.c.id, *of_entry)
        # In a CASE it stays a lookup for each row. PostgreSQL might turn a bare EXISTS into a join of it all.
        conditions.append(case((its_entry.correlate_except(entries), True), else_=False))
    return conditions


def entry_conditions(connection: Connection, filters: Filters) -> Conditions:
    """Conditions on `entries` for all but the query and the period."""
    conditions = _on_columns(connection, filters, dict(entries.c.items()))
    if filters.method:
        conditions.append(_has_method(connection, filters.method))
    if filters.story is not None:
        members = select(articles.c.id).where(articles.c.story_id == filters.story).correlate(None)
        conditions.append(entries.c.article_id.in_(members))
    return conditions


def key_range(filters: Filters) -> tuple[int, int]:
    """The first and last key of the period. Keys know whole seconds, so a second that it touches counts."""
    start, end = filters.period()
    last = key_at(end + timedelta(microseconds=999_999)) - 1 if end else LAST_KEY
    return key_at(start) if start else 0, last


def _on_columns(
    connection: Connection, filters: Filters, columns: Mapping[str, ColumnElement[Any]]
) -> Conditions:
    conditions = [
        _one_of(connection, facet, columns[facet], names)
        for facet in ("topic", "source", "region", "section")
        if (names := getattr(filters, f"{facet}s"))
    ]
    if filters.min_confidence:
        conditions.append(columns["confidence"] >= filters.min_confidence)
    return conditions


def _one_of(
    connection: Connection, facet: str, column: ColumnElement[str], names: tuple[str, ...]
) -> ColumnElement[bool]:
    """Letter case is folded here, since the databases disagree on it and their indexes would go unused."""
    wanted = set(map(fold_name, names))
    stored = [value for value in values_of(connection, facet) if fold_name(value) in wanted]
    choices: Conditions = [column.in_(stored)] if stored else []
    if facet == "region" and "national" in wanted:
        choices.append(column.is_(None))
    if facet == "region" and "regional" in wanted:
        choices.append(func.length(column) > 0)
    return or_(false(), *choices)


def fold_name(name: str) -> str:
    """`Gaya Hidup` is `gaya_hidup`."""
    return name.strip().casefold().replace("_", " ")


def _has_method(connection: Connection, method: str) -> ColumnElement[bool]:
    with_it = [names for names in values_of(connection, "methods") if method in names.split()]
    return entries.c.methods.in_(with_it) if with_it else false()
