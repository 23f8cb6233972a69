"""The articles that a batch covers."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, func, or_, select

from storage.filters import Filters
from storage.results.base import Analysers
from storage.search.conditions import matching
from storage.search.selection import all_matching
from storage.tables.articles import articles


@dataclass(frozen=True, slots=True)
class BatchScope:
    filters: Filters
    stored_by: datetime  # later arrivals are left out, or a batch on a busy store would never end
    outdated_against: Analysers  # if not empty, only articles whose results are older than these models


def count(connection: Connection, scope: BatchScope) -> int:
    counting = select(func.count()).where(*all_matching(connection, scope.filters), *_in_scope(scope))
    return connection.execute(counting).scalar_one()


def next_ids(connection: Connection, scope: BatchScope, after: int, limit: int) -> list[int]:
    statement = select(articles.c.id).where(
        articles.c.id > after, *matching(connection, scope.filters), *_in_scope(scope)
    )
    return list(connection.scalars(statement.order_by(articles.c.id).limit(limit)))


def _in_scope(scope: BatchScope) -> list[ColumnElement[bool]]:
    conditions = [articles.c.stored_at <= scope.stored_by]
    if scope.outdated_against:
        conditions.append(or_(*(kind.is_outdated(one) for kind, one in scope.outdated_against.items())))
    return conditions
