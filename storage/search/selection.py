"""The matches of some filters, and the cheapest way to reach them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from sqlalchemy import ColumnElement, Connection, Select, func, select

from storage.filters import Filters
from storage.search.conditions import Conditions, article_conditions, entry_conditions, key_range
from storage.search.fulltext import FullTextIndex, index_of
from storage.search.query import Query
from storage.search.resolving import resolve
from storage.tables.articles import articles
from storage.tables.search import LAST_KEY, entries

FEW = 2000  # for up to this many articles, reading their terms is quicker than using the full-text index
_READ_PER_HIT = 10  # latest articles to read for each hit wanted, before using an unordered index
MOST_COUNTED = 40_000  # with more full-text matches than this, a sample is counted
MOST_CHECKED = 4_000  # the same limit where each match must be confirmed by reading its terms

Rows = Select[*tuple[Any, ...]]


@dataclass(frozen=True)
class ArticleSelection:
    connection: Connection
    query: Query | None  # with its names resolved
    conditions: Conditions  # on `entries`
    first: int  # the period, as keys
    last: int

    @classmethod
    def of(cls, connection: Connection, filters: Filters) -> Self:
        conditions = entry_conditions(connection, filters)
        return cls(connection, resolve(connection, filters), conditions, *key_range(filters))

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

    def count(self, *, exact: bool = False) -> tuple[int, bool]:
        """The number of matches, and whether it is estimated from a sample."""
        if (query := self.indexed) and not self.conditions and not self.index.needs_check(query):
            return self.count_candidates(query), False
        one_in = 1 if exact else self.sampling_step()
        counting = select(func.count()).select_from(self.column("key", one_in).subquery())
        return self.connection.execute(counting).scalar_one() * one_in, one_in > 1

    def exceeds(self, size: int) -> bool:
        """Whether there are more matches than this. Without other filters, it stops counting there."""
        if self.conditions:
            return self.count()[0] > size
        return self.connection.scalar(self.column("key").offset(size).limit(1)) is not None

    def sampling_step(self) -> int:
        """For a quick count, one match in so many is counted."""
        if not (query := self.indexed):
            return 1
        most = MOST_CHECKED if self.index.needs_check(query) else MOST_COUNTED
        return step_for(self.count_candidates(query), most)

    def column(self, name: str, one_in: int = 1) -> Rows:
        """A column of the matching entries, unordered. `one_in` gives an even sample."""
        if query := self.indexed:
            return self._looked_up(query, name, one_in=one_in)
        checks = [self.index.contains(self.query, entries.c.key)] if self.query else []
        return self._filtered(name).where(*_sampled(entries.c.key, one_in), *checks)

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
        found = found.where(*self.within(key), *_sampled(key, one_in))
        matches, joined_key = self.index.joinable(found, in_order=in_order)
        statement = select(matches.c.key if name == "key" else entries.c[name])
        if self.conditions or name != "key":
            statement = statement.join_from(matches, entries, entries.c.key == joined_key).where(
                *self.conditions
            )
        if self.index.needs_check(query):
            statement = statement.where(self.index.contains(query, matches.c.key))
        return statement


def step_for(size: int, most: int) -> int:
    """The sampling step that leaves at most so many. An odd step depends on all bits of the key."""
    return max(1, -(-size // most)) | 1


def _sampled(key: ColumnElement[int], one_in: int) -> Conditions:
    return [key % one_in == 0] if one_in > 1 else []


def matching_ids(connection: Connection, filters: Filters) -> Rows:
    """The ids of all the matches, through the indexes: for a statement that wants them all at once."""
    return ArticleSelection.of(connection, filters).column("article_id")


def all_matching(connection: Connection, filters: Filters) -> Conditions:
    """Like `conditions.matching`, for a statement over the whole archive: words are found by the index."""
    conditions = article_conditions(connection, filters)
    if (selection := ArticleSelection.of(connection, filters)).query:
        conditions.append(articles.c.id.in_(selection.column("article_id")))
    return conditions
