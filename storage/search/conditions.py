"""Filters as SQL."""

from sqlalchemy import ColumnElement, Connection

from storage.filters import Filters
from storage.tables.articles import articles


def matching(connection: Connection, filters: Filters) -> list[ColumnElement[bool]]:
    """Conditions on `articles` that keep the analysed ones that match."""
    conditions: list[ColumnElement[bool]] = [articles.c.analysed_at.is_not(None)]
    start, end = filters.period()
    if start:
        conditions.append(articles.c.dated_at >= start)
    if end:
        conditions.append(articles.c.dated_at < end)
    if filters.topics:
        conditions.append(articles.c.topic.in_(filters.topics))
    if filters.sources:
        conditions.append(articles.c.source.in_(filters.sources))
    return conditions
