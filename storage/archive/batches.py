"""The articles that a batch covers."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, func, or_, select

from storage.filters import Filters
from storage.search.conditions import matching
from storage.search.selection import all_matching
from storage.tables.articles import articles
from storage.tables.results import methods


@dataclass(frozen=True, slots=True)
class BatchScope:
    filters: Filters
    stored_by: datetime  # later arrivals are left out, or a batch on a busy store would never end
    unless_versions: tuple[str, str] | None  # leave out those with results of these summary and topic models


def count(connection: Connection, choice: BatchScope) -> int:
    counting = select(func.count()).where(*all_matching(connection, choice.filters), *_chosen(choice))
    return connection.execute(counting).scalar_one()


def next_ids(connection: Connection, choice: BatchScope, after: int, limit: int) -> list[int]:
    statement = select(articles.c.id).where(
        articles.c.id > after, *matching(connection, choice.filters), *_chosen(choice)
    )
    return list(connection.scalars(statement.order_by(articles.c.id).limit(limit)))


def _chosen(choice: BatchScope) -> list[ColumnElement[bool]]:
    conditions = [articles.c.stored_at <= choice.stored_by]
    if choice.unless_versions:
        columns = (articles.c.summary_method_id, articles.c.topic_method_id)
        older = (
            column.in_(select(methods.c.id).where(methods.c.model_version != version))
            for column, version in zip(columns, choice.unless_versions, strict=True)
        )
        conditions.append(or_(*older))
    return conditions
