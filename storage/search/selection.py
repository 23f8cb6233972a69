"""The matches of some filters, and the cheapest way to reach them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, select

from storage.filters import Filters
from storage.search.conditions import Conditions, entry_conditions, key_range
from storage.search.fulltext import holds, look_up, needs_check
from storage.search.query import Query, parse
from storage.tables.search import LAST_KEY, entries

FEW = 2000  # articles: reading the terms of this many is quicker than going through a common word's matches


@dataclass(frozen=True)
class Selection:
    connection: Connection
    query: Query | None
    conditions: Conditions
    first: int
    last: int

    @classmethod
    def of(cls, connection: Connection, filters: Filters) -> "Selection":
        return cls(
            connection, parse(filters.query), entry_conditions(connection, filters), *key_range(filters)
        )

    def within(self, key: ColumnElement[int]) -> Conditions:
        return [key.between(self.first, self.last)] if (self.first, self.last) != (0, LAST_KEY) else []

    @cached_property
    def indexed(self) -> Query | None:
        """The query, if it is best looked up in the full-text index."""
        if not self.query or not (narrowing := [*self.conditions, *self.within(entries.c.key)]):
            return self.query
        beyond_few = select(entries.c.key).where(*narrowing).offset(FEW).limit(1)
        return self.query if self.connection.scalar(beyond_few) is not None else None

    def count_candidates(self, query: Query) -> int:
        """How many articles of the period the index gives, before any filter."""
        found, key = look_up(self.connection, query)
        counting = found.with_only_columns(func.count(), maintain_column_froms=True).where(*self.within(key))
        return self.connection.execute(counting).scalar_one()

    def rows(self, *columns: str, newest: int | None = None, one_in: int = 1) -> Select[*tuple[Any, ...]]:
        """Columns of the matching entries: all, the `newest` so many in order, or a sample of a query's."""
        if not (query := self.indexed):
            key: ColumnElement[int] = entries.c.key
            statement = select(*entries.c[columns]).where(*self.conditions, *self.within(key))
            if self.query:
                statement = statement.where(holds(self.connection, self.query, key))
        else:
            found, key = look_up(self.connection, query)
            found = found.where(*self.within(key), *([key % one_in == 0] if one_in > 1 else []))
            if self.connection.dialect.name == "postgresql":
                # Sorted apart, so that only as many are joined and checked as it takes to fill the page.
                found = (found.order_by(key.desc()) if newest else found).offset(0)
            matches = found.subquery()
            key = matches.c.key
            statement = select(*(key if name == "key" else entries.c[name] for name in columns))
            if self.conditions or columns != ("key",):
                # "+ 0" keeps SQLite from starting with the entries and searching anew for each of them.
                statement = statement.join_from(matches, entries, entries.c.key == key + 0)
            statement = statement.where(*self.conditions)
            if needs_check(self.connection, query):
                statement = statement.where(holds(self.connection, query, key))
        return statement.order_by(key.desc()).limit(newest) if newest else statement


def matching_ids(connection: Connection, filters: Filters) -> Select[*tuple[Any, ...]]:
    """The ids of all the matches, through the indexes: for a statement that wants them all at once."""
    return Selection.of(connection, filters).rows("article_id")
