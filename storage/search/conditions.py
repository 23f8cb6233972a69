"""Filters as SQL."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import ColumnElement, Connection, case, exists, func, or_, select

from storage.filters import Filters
from storage.search.fulltext import holds
from storage.search.menus import values_of
from storage.search.query import parse
from storage.tables.articles import articles
from storage.tables.search import LAST_KEY, entries, key_at

Conditions = list[ColumnElement[bool]]
_NEVER = entries.c.key == -1  # false() could drop the table from the statement


def matching(connection: Connection, filters: Filters) -> Conditions:
    """Conditions on `articles` that keep the analysed ones that match.

    Each article is checked by itself, so the cost follows the rows that the statement visits: right for a
    bundle of ids, a period, or paging by id. To find words in a whole archive, see `selection.matching_ids`.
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
    of_entry = entry_conditions(connection, replace(filters, story=None))
    if query := parse(filters.query):
        of_entry.append(holds(connection, query, entries.c.key))
    if of_entry:
        its_entry = exists().where(entries.c.article_id == articles.c.id, *of_entry)
        # In a CASE it stays a lookup for each row. PostgreSQL might turn a bare EXISTS into a join of it all.
        conditions.append(case((its_entry.correlate_except(entries), True), else_=False))
    return conditions


def entry_conditions(connection: Connection, filters: Filters) -> Conditions:
    """Conditions on `entries` for all but the query and the period."""
    conditions: Conditions = []
    for facet in "topic", "source", "region", "section":
        if names := getattr(filters, f"{facet}s"):
            conditions.append(_one_of(connection, facet, names))
    if filters.min_confidence:
        conditions.append(entries.c.confidence >= filters.min_confidence)
    if filters.method:
        with_it = [names for names in values_of(connection, "methods") if filters.method in names.split()]
        conditions.append(entries.c.methods.in_(with_it) if with_it else _NEVER)
    if filters.story is not None:
        members = select(articles.c.id).where(articles.c.story_id == filters.story).correlate(None)
        conditions.append(entries.c.article_id.in_(members))
    return conditions


def key_range(filters: Filters) -> tuple[int, int]:
    """The first and last key of the period. Keys know whole seconds, so a second that it touches counts."""
    start, end = filters.period()
    return key_at(start) if start else 0, key_at(
        end + timedelta(microseconds=999_999)
    ) - 1 if end else LAST_KEY


def _one_of(connection: Connection, facet: str, names: tuple[str, ...]) -> ColumnElement[bool]:
    """Letter case is folded here, since the databases disagree on it and their indexes would go unused."""
    column, wanted = entries.c[facet], {name.strip().casefold() for name in names}
    stored = [value for value in values_of(connection, facet) if value.strip().casefold() in wanted]
    choices: Conditions = [column.in_(stored)] if stored else []
    if facet == "region" and "national" in wanted:
        choices.append(column.is_(None))
    if facet == "region" and "regional" in wanted:
        choices.append(func.length(column) > 0)
    return or_(*choices) if choices else _NEVER
