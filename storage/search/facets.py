"""The stored values that one can filter by."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from sqlalchemy import ColumnElement, Connection, Select, select

from storage.database.distinct import distinct_values
from storage.filters import FILTERS, Filter, Filters, fold_name
from storage.search.query import fields, parse
from storage.tables.articles import articles
from storage.tables.search import FACETS, entries


@dataclass(frozen=True, slots=True)
class FilterValues:
    topics: tuple[str, ...]
    sources: tuple[str, ...]
    regions: tuple[str, ...]  # besides "national" and "regional"
    sections: tuple[str, ...]
    tones: tuple[str, ...]
    methods: tuple[str, ...]
    any_topics: tuple[str, ...]  # main and second topics

    def of(self, declared: Filter) -> tuple[str, ...]:
        """Empty for a filter whose values are not listed here."""
        return tuple(getattr(self, declared.parameter.removeprefix("not_") + "s", ()))

    def unknown(self, filters: Filters) -> list[tuple[Filter, str]]:
        """The values asked for or excluded, also by a prefix, that no article has. Most are misspelt."""
        declared = {one.field: one for one in FILTERS}
        asked = [(one, value) for one, values in filters.given() for value in values]
        asked += [(declared[field.name], field.value) for field, _ in fields(parse(filters.query))]
        return [
            (one, value)
            for one, value in asked
            if one.repeatable
            and one.control == "menu"
            and one.field != "tones"  # `Filters` refuses an unknown one
            and fold_name(value) not in map(fold_name, (*self.of(one), *one.choices))
        ]


def filter_values(connection: Connection) -> FilterValues:
    """In alphabetical order, with one spelling of values that differ only in case or separators."""
    *lists, combinations = (values_of(connection, facet) for facet in FACETS)
    lists.append(" ".join(combinations).split())
    lists.append(lists[FACETS.index("topic")] + second_topics(connection))
    by_folded = ({fold_name(value): value for value in sorted(values, reverse=True)} for values in lists)
    return FilterValues(*(tuple(values[name] for name in sorted(values)) for values in by_folded))


def join_spellings(groups: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Counts by name, largest first. A filter matches every spelling, so they count as the commonest one."""

    def largest_first(pairs: Iterable[tuple[str, int]]) -> list[tuple[str, int]]:
        return sorted(pairs, key=lambda pair: (-pair[1], pair[0]))

    spelling: dict[str, str] = {}
    sizes: Counter[str] = Counter()
    for name, size in largest_first(groups):
        sizes[spelling.setdefault(fold_name(name), name)] += size
    return dict(largest_first(sizes.items()))


def values_of(connection: Connection, facet: str) -> list[str]:
    return list(connection.scalars(_distinct(entries.c[facet])))


def second_topics(connection: Connection) -> list[str]:
    return list(connection.scalars(_distinct(articles.c.second_topic)))


@cache
def _distinct(column: ColumnElement[str]) -> Select[str]:
    seen = distinct_values(column)
    return select(seen.c.value).where(seen.c.value != "")
