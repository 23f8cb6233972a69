"""How many articles match: in all, or by day, topic, source, tone, name or region."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, Text, cast, func, select

from ringkas.errors import InputError
from storage.database.bulk import numbers
from storage.filters import Filters, time_zone
from storage.names.counts import count_entities, count_regions, count_speakers
from storage.search.facets import join_spellings
from storage.search.selection import ArticleSelection
from storage.tables.articles import articles
from storage.tables.search import entries, key_at, moment_of

GROUPS = ("day", "topic", "source", "tone")
NAME_GROUPS = ("entity", "speaker", "province", "regency")  # an article may count in many of these, or none
_MOST_NAMES = 100


@dataclass(frozen=True, slots=True)
class Count:
    total: int
    estimated: bool  # from a sample, which must be said wherever the figure is shown


@dataclass(frozen=True, slots=True)
class Counts:
    by: str
    groups: dict[str, int]  # days (2026-08-12) in order, without the empty ones; otherwise the largest first
    total: int
    estimated: bool


def count(connection: Connection, filters: Filters, *, exact: bool = False) -> Count:
    """Estimated only for very common words together with other filters, and never with `exact`."""
    return Count(*ArticleSelection.of(connection, filters).count(exact=exact))


def count_by(connection: Connection, filters: Filters, by: str, *, exact: bool = False) -> Counts:
    """By "day" (in the filters' zone), "topic", "source", "tone", or one of `NAME_GROUPS`.

    Common words are estimated, unless `exact`. Articles that have no tone yet are counted under "".
    """
    if by in NAME_GROUPS:
        return _by_name(connection, filters, by, exact)
    if by not in GROUPS:
        raise InputError(
            "cannot count by {by!r}; choose from {choices}", by=by, choices=", ".join(GROUPS + NAME_GROUPS)
        )
    selection, zone = ArticleSelection.of(connection, filters), time_zone(filters.zone)
    one_in = 1 if exact else selection.sampling_step()
    if by != "day":
        value = selection.column(by, one_in).subquery().c[by]
        found = connection.execute(select(value, func.count()).group_by(value))
        pairs = list(join_spellings((name or "", size) for name, size in found).items())
    elif selection.query or filters.story is not None:
        pairs = list(_days_of_matches(selection, zone, one_in))
    else:
        pairs = _days_by_range(selection, zone)
    groups = {name: size * one_in for name, size in pairs if size}
    return Counts(by, groups, sum(groups.values()), estimated=one_in > 1)


def count_folded(connection: Connection, filters: Filters) -> int:
    """The number of hits in a folded search: one for each story, and each match that is in no story."""
    matches = articles.c.id.in_(ArticleSelection.of(connection, filters).column("article_id"))
    groups = func.count(func.coalesce(articles.c.story_id, -articles.c.id).distinct())
    return connection.execute(select(groups).where(matches)).scalar_one()


def _by_name(connection: Connection, filters: Filters, by: str, exact: bool) -> Counts:
    """Each group is named by the value that filters for it."""
    if by in ("province", "regency"):
        regions = count_regions(connection, filters, by, exact=exact)
        return Counts(by, {one.name: size for one, size in regions.groups}, regions.total, regions.estimated)
    counting = count_entities if by == "entity" else count_speakers
    names = counting(connection, filters, limit=_MOST_NAMES, exact=exact)
    return Counts(by, {one.reference: size for one, size in names.groups}, names.total, names.estimated)


def _days_of_matches(selection: ArticleSelection, zone: ZoneInfo, one_in: int) -> Iterator[tuple[str, int]]:
    """Count by the time in each key. The keys are fetched as one string, which is far cheaper than rows."""
    key = selection.column("key", one_in).subquery().c.key
    joined = selection.connection.scalar(select(func.aggregate_strings(cast(key, Text), " ")))
    keys, start = sorted(map(int, (joined or "").split())), 0
    while start < len(keys):
        day = moment_of(keys[start]).astimezone(zone).date()
        end = bisect_left(keys, _midnight(day + timedelta(1), zone), start + 1)
        yield day.isoformat(), end - start
        start = end


def _days_by_range(selection: ArticleSelection, zone: ZoneInfo) -> list[tuple[str, int]]:
    """A day is a range of keys, and counting along an index is far quicker than grouping."""
    connection, key = selection.connection, entries.c.key
    ends = (select(end(key)).where(*selection.within(key)).scalar_subquery() for end in (func.min, func.max))
    lowest, highest = connection.execute(select(*ends)).one()
    if lowest is None:
        return []
    first, last = (moment_of(end).astimezone(zone).date() for end in (lowest, highest))
    days = [first + timedelta(n) for n in range((last - first).days + 1)]
    edges = [lowest, *(_midnight(day, zone) for day in days[1:]), highest + 1]
    (edge,) = numbers("edges").subquery().c
    spans = select(edge.label("start"), func.lead(edge).over(order_by=edge).label("end")).subquery()
    start, end = spans.c
    size = (
        select(func.count())
        .select_from(entries)
        .where(key >= start, key < end, *selection.conditions)
        .correlate_except(entries)
    )
    by_day = select(size.scalar_subquery()).select_from(spans).where(end.is_not(None)).order_by(start)
    sizes = connection.scalars(by_day, {"edges": edges})
    return list(zip(map(date.isoformat, days), sizes, strict=True))


def _midnight(day: date, zone: ZoneInfo) -> int:
    return key_at(datetime.combine(day, time(), zone))
