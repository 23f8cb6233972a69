"""How many matching articles name each entity, quote each speaker, or name a place in each region.

Every count equals that of the search with the same filters and that entity, speaker or place.
"""

from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy import ColumnElement, Connection, Table, func, select

from ringkas.entities.entity import KINDS
from ringkas.entities.regions import region_names
from ringkas.errors import InputError
from storage.filters import Filters
from storage.names.entities import ENTITY_ID, Name, load_names
from storage.search.sampling import Sample, sample_matches
from storage.tables.names import article_names, names, quotations

T = TypeVar("T")
_CODE_LENGTHS = {"province": len("32"), "regency": len("32.73")}


@dataclass(frozen=True, slots=True)
class Region:
    code: str  # the value for the `place` filter
    name: str


@dataclass(frozen=True, slots=True)
class Ranking(Generic[T]):
    groups: list[tuple[T, int]]  # each with its number of articles, the largest first
    total: int  # of matching articles. One article may count in many groups, or in none
    estimated: bool


def count_entities(
    connection: Connection, filters: Filters, *, kind: str | None = None, limit: int = 50, exact: bool = False
) -> Ranking[Name]:
    """The most named. People known by one word only are left out, as they may be many."""
    return rank_entities(connection, sample_matches(connection, filters, exact=exact), filters, kind, limit)


def rank_entities(
    connection: Connection, sample: Sample, filters: Filters, kind: str | None, limit: int
) -> Ranking[Name]:
    if kind is not None and kind not in KINDS:
        raise InputError(
            "unknown kind of name {kind!r}; choose from {choices}", kind=kind, choices=", ".join(KINDS)
        )
    prominence = [article_names.c.about == bool(filters.about)] if filters.about or filters.passing else []
    return _entities(
        connection, sample, _count(connection, sample, article_names, ENTITY_ID, *prominence), kind, limit
    )


def count_speakers(
    connection: Connection, filters: Filters, *, limit: int = 50, exact: bool = False
) -> Ranking[Name]:
    """The most quoted. People known by one word only are left out, as they may be many."""
    sample = sample_matches(connection, filters, exact=exact)
    return _entities(connection, sample, _count(connection, sample, quotations, ENTITY_ID), None, limit)


def count_regions(
    connection: Connection, filters: Filters, level: str = "province", *, exact: bool = False
) -> Ranking[Region]:
    """By "province" or "regency". An article counts wherever it names a place, also in its dateline."""
    sample, length = sample_matches(connection, filters, exact=exact), _CODE_LENGTHS[level]
    code = func.substr(names.c.region, 1, length)
    counted = _count(connection, sample, article_names, code, func.length(names.c.region) >= length)
    groups = [
        (Region(code, region_names(code).regency or region_names(code).province), n) for code, n in counted
    ]
    return Ranking(groups, sample.total, sample.estimated)


def _count(
    connection: Connection, sample: Sample, table: Table, group: ColumnElement[T], *where: ColumnElement[bool]
) -> list[tuple[T, int]]:
    pairs = (
        select(group.label("value"), table.c.article_id)
        .join_from(table, names, names.c.id == table.c.name_id)
        .where(sample.holds(table.c.article_id), *where)
        .distinct()
        .subquery()
    )
    size = func.count()
    statement = select(pairs.c.value, size).group_by(pairs.c.value).order_by(size.desc(), pairs.c.value)
    return [(value, n * sample.one_in) for value, n in connection.execute(statement).all()]


def _entities(
    connection: Connection, sample: Sample, counted: list[tuple[int, int]], kind: str | None, limit: int
) -> Ranking[Name]:
    groups: list[tuple[Name, int]] = []
    step = 5 * limit
    for start in range(0, len(counted), step):
        sizes = dict(counted[start : start + step])
        loaded = load_names(connection, sizes)
        named = ((loaded[entity_id], size) for entity_id, size in sizes.items())
        groups += [(one, size) for one, size in named if not one.ambiguous and kind in (None, one.kind)]
        if len(groups) >= limit:
            break
    return Ranking(groups[:limit], sample.total, sample.estimated)
