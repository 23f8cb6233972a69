"""The values that there are to filter by."""

from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection, Select, func, select

from storage.tables.search import FACETS, entries


@dataclass(frozen=True, slots=True)
class Menus:
    topics: tuple[str, ...]
    sources: tuple[str, ...]
    regions: tuple[str, ...]  # besides "national" and "regional"
    sections: tuple[str, ...]
    methods: tuple[str, ...]


def menus(connection: Connection) -> Menus:
    """In alphabetical order, with one spelling of values that differ only in letter case."""
    *lists, combinations = (values_of(connection, facet) for facet in FACETS)
    lists.append(" ".join(combinations).split())
    by_folded = ({value.casefold(): value for value in sorted(values, reverse=True)} for values in lists)
    return Menus(*(tuple(values[name] for name in sorted(values)) for values in by_folded))


def values_of(connection: Connection, facet: str) -> list[str]:
    return list(connection.scalars(_distinct(facet)))


@cache
def _distinct(facet: str) -> Select[str]:
    """Hops through the index from each value to the next, where DISTINCT would read all of it."""
    column = entries.c[facet]
    seen = select(func.min(column).label("value")).cte("seen", recursive=True)
    following = select(func.min(column)).where(column > seen.c.value).scalar_subquery()
    seen = seen.union_all(select(following).where(seen.c.value.is_not(None)))
    return select(seen.c.value).where(seen.c.value != "")
