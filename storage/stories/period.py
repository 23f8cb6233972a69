"""Filters as SQL that starts from the period."""

from sqlalchemy import ColumnElement, Connection, and_, case

from storage.filters import Filters
from storage.search.conditions import matching
from storage.tables.articles import articles


def in_period(connection: Connection, filters: Filters) -> list[ColumnElement[bool]]:
    """As `matching`, but no planner can start from a source's index, which spans the whole archive."""
    conditions = matching(connection, filters)
    start, end = filters.period()
    if not start:
        return conditions
    ending = [articles.c.dated_at < end] if end else []
    return [articles.c.dated_at >= start, *ending, case((and_(*conditions), True), else_=False)]
