"""How many matching articles name each entity, quote each speaker, or name a place in each region.

Every count equals that of the search with the same filters, narrowed to that entity, speaker or place.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from typing import Generic, TypeVar

from sqlalchemy import ColumnElement, Connection, Subquery, Table, Text, cast, func, select

from ringkas.entities.entity import KINDS
from ringkas.entities.outlets import is_outlet
from ringkas.entities.regions import region_names
from ringkas.errors import InputError
from storage.filters import Filters
from storage.names.entities import ENTITY_ID, Name, load_names
from storage.search.sampling import Sample, sample_matches
from storage.tables.names import article_names, names, quotations

T = TypeVar("T")
Counted = list[tuple[T, int]]
_CODE_LENGTHS = {"province": len("32"), "regency": len("32.73")}
_LOADED_AT_ONCE = 100


@dataclass(frozen=True, slots=True)
class Region:
    code: str  # the value for the `place` filter
    name: str


@dataclass(frozen=True, slots=True)
class Named:
    entity: Name
    articles: int


@dataclass(frozen=True, slots=True)
class Ranking(Generic[T]):
    groups: Counted[T]  # each with its number of articles, the largest first
    total: int  # of matching articles. One article may count in many groups, or in none
    estimated: bool


def count_entities(
    connection: Connection, filters: Filters, *, kind: str | None = None, limit: int = 50, exact: bool = False
) -> Ranking[Name]:
    """The most named, without news outlets, and without people known by one word, who may be many."""
    sample = sample_matches(connection, filters, exact=exact)
    ranked = rank_entities(
        connection, sample, filters, dict.fromkeys([check_kind(kind)] if kind else KINDS, limit)
    )
    return Ranking([(one.entity, one.articles) for one in ranked[:limit]], sample.total, sample.estimated)


def count_speakers(
    connection: Connection, filters: Filters, *, limit: int = 50, exact: bool = False
) -> Ranking[Name]:
    """The most quoted. People known by one word only are left out, as they may be many."""
    sample = sample_matches(connection, filters, exact=exact)
    ranked = rank_speakers(connection, sample, limit)
    return Ranking([(one.entity, one.articles) for one in ranked], sample.total, sample.estimated)


def count_regions(
    connection: Connection, filters: Filters, level: str = "province", *, exact: bool = False
) -> Ranking[Region]:
    """By "province" or "regency". An article counts wherever it names a place, also in its dateline."""
    sample, length = sample_matches(connection, filters, exact=exact), _CODE_LENGTHS[level]
    code = func.substr(names.c.region, 1, length)
    counted = _count(
        connection, sample, _by_name(sample, article_names), code, func.length(names.c.region) >= length
    )
    groups = [
        (Region(code, region_names(code).regency or region_names(code).province), n) for code, n in counted
    ]
    return Ranking(groups, sample.total, sample.estimated)


def rank_entities(
    connection: Connection,
    sample: Sample,
    filters: Filters,
    limits: Mapping[str, int],
    only: Collection[int] | None = None,
) -> list[Named]:
    """The most named, up to each kind's limit. With `only`, just those, even if ambiguous or outlets."""
    about = [article_names.c.about] if filters.about else []
    where = [] if only is None else [ENTITY_ID.in_(only)]
    counted = _count(connection, sample, _by_name(sample, article_names, *about), ENTITY_ID, *where)
    room, ranked = Counter(limits), []
    for one in _with_names(connection, counted):
        if room[one.entity.kind] and (only or not (one.entity.ambiguous or is_outlet(one.entity.name))):
            room[one.entity.kind] -= 1
            ranked.append(one)
        if not room.total():
            break
    return ranked


def rank_speakers(connection: Connection, sample: Sample, limit: int) -> list[Named]:
    quoted = _with_names(connection, _count(connection, sample, _by_name(sample, quotations), ENTITY_ID))
    return list(islice((one for one in quoted if not one.entity.ambiguous), limit))


def check_kind(kind: str) -> str:
    if kind not in KINDS:
        raise InputError(
            "unknown kind of name {kind!r}; choose from {choices}", kind=kind, choices=", ".join(KINDS)
        )
    return kind


def _by_name(sample: Sample, table: Table, *where: ColumnElement[bool]) -> Subquery:
    """Each name in the sample, with the ids of its articles in one string."""
    ids = func.aggregate_strings(cast(table.c.article_id, Text), " ").label("ids")
    rows = select(table.c.name_id, ids).where(sample.holds(table.c.article_id), *where)
    return rows.group_by(table.c.name_id).subquery()


def _count(
    connection: Connection,
    sample: Sample,
    by_name: Subquery,
    group: ColumnElement[T],
    *where: ColumnElement[bool],
) -> Counted[T]:
    """The number of articles for each value of `group`. One that has two names of a group counts once.

    Grouping by name first means one lookup in `names` for each name, rather than for each mention.
    """
    joined = select(group.label("value"), by_name.c.ids).join_from(
        by_name, names, names.c.id == by_name.c.name_id
    )
    value, ids = joined.where(*where).subquery().c
    rows = connection.execute(select(value, func.aggregate_strings(ids, " ")).group_by(value).order_by(value))
    counted = [(value, len(set(ids.split())) * sample.one_in) for value, ids in rows.all()]
    return sorted(counted, key=itemgetter(1), reverse=True)


def _with_names(connection: Connection, counted: Counted[int]) -> Iterator[Named]:
    for start in range(0, len(counted), _LOADED_AT_ONCE):
        sizes = dict(counted[start : start + _LOADED_AT_ONCE])
        loaded = load_names(connection, sizes)
        yield from (Named(loaded[entity_id], size) for entity_id, size in sizes.items())
