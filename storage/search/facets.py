"""The values that there are to filter by."""

from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection, Select, select

from storage.database.distinct import distinct_values
from storage.tables.search import FACETS, entries


@dataclass(frozen=True, slots=True)
class FilterValues:
    topics: tuple[str, ...]
    sources: tuple[str, ...]
    regions: tuple[str, ...]  # besides "national" and "regional"
    sections: tuple[str, ...]
    methods: tuple[str, ...]


def filter_values(connection: Connection) -> FilterValues:
    """In alphabetical order, with one spelling of values that differ only in letter case."""
    *lists, combinations = (values_of(connection, facet) for facet in FACETS)
    lists.append(" ".join(combinations).split())
    by_folded = ({value.casefold(): value for value in sorted(values, reverse=True)} for values in lists)
    return FilterValues(*(tuple(values[name] for name in sorted(values)) for values in by_folded))


def values_of(connection: Connection, facet: str) -> list[str]:
    return list(connection.scalars(_distinct(facet)))


@cache
def _distinct(facet: str) -> Select[str]:
    seen = distinct_values(entries.c[facet])
    return select(seen.c.value).where(seen.c.value != "")
