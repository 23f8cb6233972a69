"""The matches of some filters, and the cheapest way to reach them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from sqlalchemy import ColumnElement, Connection, Select, func, select

from storage.filters import Filters
from storage.search.conditions import Conditions, entry_conditions, key_range, matching
from storage.search.fulltext import FullTextIndex, index_of
from storage.search.query import Query, parse
from storage.tables.articles import articles
from storage.tables.search import LAST_KEY, entries

FEW = 2000  # for up to this many articles, reading their terms is quicker than using the full-text index
_READ_PER_HIT = 10  # latest articles to read for each hit wanted, before using an unordered index

Rows = Select[*tuple[Any, ...]]


@dataclass(frozen=True)
class ArticleSelection:
    connection: Connection
    query: Query | None
    conditions: Conditions  # on `entries`
    first: int  # the period, as keys
    last: int

    @classmethod
    def of(cls, connection: Connection, filters: Filters) -> Self:
        conditions = entry_conditions(connection, filters)
        return cls(connection, parse(filters.query), conditions, *key_range(filters))

    @property
    def index(self) -> FullTextIndex:
        return index_of(self.connection)

    def between(self, first: int, last: int) -> Self:
        return replace(self, first=max(first, self.first), last=min(last, self.last))

    def within(self, key: ColumnElement[int]) -> Conditions:
        return [key.between(self.first, self.last)] if (self.first, self.last) != (0, LAST_KEY) else []

    @cached_property
    def indexed(self) -> Query | None:
        """The query, unless the other filters leave so few articles that the full-text index is no help."""
        if not self.query or not (self.conditions or self.within(entries.c.key)):
            return self.query
        beyond_few = self._filtered("key").offset(FEW).limit(1)
        return self.query if self.connection.scalar(beyond_few) is not None else None

    def count_candidates(self, query: Query) -> int:
        """How many articles of the period the index gives, before any filter."""
        found, key = self.index.look_up(query)
        counting = found.with_only_columns(func.count(), maintain_column_froms=True).where(*self.within(key))
        return self.connection.execute(counting).scalar_one()

    def column(self, name: str, one_in: int = 1) -> Rows:
        """A column of the matching entries, unordered. `one_in` samples the full-text index's matches."""
        if query := self.indexed:
            return self._looked_up(query, name, one_in=one_in)
        checks = [self.index.contains(self.query, entries.c.key)] if self.query else []
        return self._filtered(name).where(*checks)

    def newest(self, size: int) -> list[int]:
        """The keys of the newest matches, in order."""
        if not (query := self.indexed):
            return self._top(self.column("key"), size)
        if not self.index.is_ordered:
            # Reading the latest articles finds a common word sooner than fetching all its matches does.
            latest = (
                self._filtered("key").order_by(entries.c.key.desc()).limit(min(size * _READ_PER_HIT, FEW))
            )
            key = latest.subquery().c.key
            if len(keys := self._top(select(key).where(self.index.contains(query, key)), size)) == size:
                return keys
        return self._top(self._looked_up(query, "key", in_order=True), size)

    def _top(self, keys: Rows, size: int) -> list[int]:
        return list(self.connection.scalars(keys.order_by(keys.selected_columns.key.desc()).limit(size)))

    def _filtered(self, name: str) -> Rows:
        return select(entries.c[name]).where(*self.conditions, *self.within(entries.c.key))

    def _looked_up(self, query: Query, name: str, *, one_in: int = 1, in_order: bool = False) -> Rows:
        found, key = self.index.look_up(query)
        found = found.where(*self.within(key), *([key % one_in == 0] if one_in > 1 else []))
        matches, joined_key = self.index.joinable(found, in_order=in_order)
        statement = select(matches.c.key if name == "key" else entries.c[name])
        if self.conditions or name != "key":
            statement = statement.join_from(matches, entries, entries.c.key == joined_key).where(
                *self.conditions
            )
        if self.index.needs_check(query):
            statement = statement.where(self.index.contains(query, matches.c.key))
        return statement


def matching_ids(connection: Connection, filters: Filters) -> Rows:
    """The ids of all the matches, through the indexes: for a statement that wants them all at once."""
    return ArticleSelection.of(connection, filters).column("article_id")


def all_matching(connection: Connection, filters: Filters) -> Conditions:
    """Like `conditions.matching`, for a statement over the whole archive: words are found by the index."""
    conditions = matching(connection, replace(filters, query=None))
    if parse(filters.query):
        conditions.append(articles.c.id.in_(matching_ids(connection, filters)))
    return conditions
