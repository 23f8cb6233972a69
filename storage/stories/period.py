"""Filter conditions that make the database use the index on dates."""

from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, and_, case

from storage.filters import Filters
from storage.search.conditions import matching
from storage.tables.articles import articles


def in_period(connection: Connection, filters: Filters) -> list[ColumnElement[bool]]:
    """The dated matches. The CASE stops a planner from using the source index, which spans all dates."""
    conditions = matching(connection, replace(filters, dated=True))
    start, end = filters.period()
    if not start:
        return conditions
    ending = [articles.c.dated_at < end] if end else []
    return [articles.c.dated_at >= start, *ending, case((and_(*conditions), True), else_=False)]
