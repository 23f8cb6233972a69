"""How an affair, or the news that matches some filters, developed from day to day."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import groupby, islice

from sqlalchemy import Connection, Row, func, select

from ringkas.stories.affairs import Profile, belongs, relatedness
from storage.database.bulk import among, among_these
from storage.database.connection import now
from storage.filters import Filters, time_zone
from storage.names.entities import load_names
from storage.search.conditions import Conditions
from storage.search.selection import all_matching, matching_ids
from storage.stories.affairs import MOST_LINKED, Linked, measure_coverage
from storage.stories.profiles import load_profiles
from storage.stories.reading import Story, load_stories
from storage.stories.summaries import StorySentence, summarize_stories
from storage.tables.articles import articles

MOST_DAYS = 90
BACKGROUND = timedelta(days=14)  # how far before its period an affair is followed back
_DAY = timedelta(days=1)
_MOST_NEW = 5
_PASSING_WEIGHT = 0.1  # of an article that only mentions what was searched for
_RUNNING_WEIGHT = 0.6  # of a story that an earlier day has shown
_SECOND_SHARE = 0.35  # of the first development's merit, for a second to be shown
_SEARCHED_FEATURES = 2

Report = Row[int, int, str, datetime]  # id, story_id, source, dated_at
_BEGUN = (
    select(articles.c.story_id, func.min(articles.c.dated_at))
    .where(among(articles.c.story_id))
    .group_by(articles.c.story_id)
)


@dataclass(frozen=True, slots=True)
class Development:
    story: Story  # with only that day's articles
    summary: tuple[StorySentence, ...]


@dataclass(frozen=True, slots=True)
class TimelineDay:
    day: date
    since: datetime  # the part of the day that the period covers
    until: datetime
    articles: int
    developments: tuple[Development, ...]  # one or two


@dataclass(frozen=True, slots=True)
class Timeline:
    days: tuple[TimelineDay, ...]  # those with articles, newest first
    cut: bool  # whether there are earlier days than the latest MOST_DAYS
    new_since: datetime  # 24 hours before the period ends
    new_total: int  # stories that began after that
    new: tuple[Story, ...]  # the most widely covered of them


def timeline(connection: Connection, filters: Filters) -> Timeline:
    """Of the matching articles. Those that only mention the query or the entity count for little."""
    filters = replace(filters, dated=True)
    conditions = all_matching(connection, filters)
    passing: set[int] = set()
    if (filters.query or filters.entities) and not (filters.about or filters.passing):
        passing = set(connection.scalars(matching_ids(connection, replace(filters, passing=True))))
    return _timeline(
        connection, filters, conditions, lambda report: _PASSING_WEIGHT if report.id in passing else 1
    )


def affair_timeline(
    connection: Connection, filters: Filters, linked: Linked, story_ids: Sequence[int]
) -> Timeline:
    """Of one of the affairs in `linked`, with the stories that led up to it before the filters' period."""
    affair = linked.profile(story_ids)
    profiles = {one: linked.profiles.get(one, {}) for one in story_ids}
    if start := filters.period()[0]:
        first_day = (start - BACKGROUND).astimezone(time_zone(filters.zone)).date()
        filters = replace(filters, since=first_day.isoformat())
        earlier = _related(connection, replace(filters, until=start.isoformat()), affair)
        profiles |= {one: profile for one, profile in earlier.items() if one not in linked.coverage}
    typicality = {one: relatedness(profile, affair) or 1 / MOST_LINKED for one, profile in profiles.items()}
    conditions = all_matching(connection, replace(filters, dated=True))
    conditions.append(among_these(articles.c.story_id, list(profiles)))
    return _timeline(connection, filters, conditions, lambda report: typicality[report.story_id])


def _related(connection: Connection, filters: Filters, affair: Profile) -> dict[int, Profile]:
    """The matching stories that belong to the affair, found through its heaviest names or terms."""
    heaviest = list(affair)[:_SEARCHED_FEATURES]
    names = load_names(connection, [one for one in heaviest if isinstance(one, int)])
    period = Filters(since=filters.since, until=filters.until, zone=filters.zone, dated=True)
    if names:
        mentioning = replace(period, entities=tuple(name.name for name in names.values()))
    elif heaviest:
        mentioning = replace(period, query=" OR ".join(f'"{term}"' for term in heaviest))
    else:
        return {}
    conditions = all_matching(connection, filters) + all_matching(connection, mentioning)
    coverage = measure_coverage(connection, conditions)
    largest = sorted(coverage, key=lambda one: coverage[one].rank, reverse=True)[:MOST_LINKED]
    profiles = load_profiles(connection, largest)
    return {one: profile for one, profile in profiles.items() if belongs(profile, affair)}


def _timeline(
    connection: Connection, filters: Filters, conditions: Conditions, weight: Callable[[Report], float]
) -> Timeline:
    zone = time_zone(filters.zone)
    start, end = filters.period()
    end = end or now()
    by_day = _reports_by_day(connection, [*conditions, articles.c.dated_at < end], zone)
    days: list[TimelineDay] = []
    shown: set[int] = set()
    for day, reports in reversed(by_day[:MOST_DAYS]):
        merits = _merits(reports, weight)
        for story_id in shown.intersection(merits):
            merits[story_id] *= _RUNNING_WEIGHT
        chosen = [one for one in _best(merits, 2) if merits[one] >= _SECOND_SHARE * max(merits.values())]
        shown.update(chosen)
        stories = _load(connection, chosen, reports)
        summaries = summarize_stories(connection, stories, 1)
        developments = tuple(Development(story, summaries[story.id]) for story in stories)
        midnight = datetime.combine(day, time(), zone)
        since, until = max(midnight, start or midnight), min(midnight + _DAY, end)
        days.append(
            TimelineDay(day, since.astimezone(zone), until.astimezone(zone), len(reports), developments)
        )

    new_since = end - _DAY
    latest = [one for _, reports in by_day[:2] for one in reports if one.dated_at >= new_since]
    merits = _merits(latest, weight)
    begun = connection.execute(_BEGUN, {"ids": list(merits)})
    new = {story_id: merits[story_id] for story_id, first_at in begun if first_at >= new_since}
    return Timeline(
        days=tuple(reversed(days)),
        cut=len(by_day) > MOST_DAYS,
        new_since=new_since.astimezone(zone),
        new_total=len(new),
        new=tuple(_load(connection, _best(new, _MOST_NEW), latest)),
    )


def _reports_by_day(
    connection: Connection, conditions: Conditions, zone: tzinfo
) -> list[tuple[date, list[Report]]]:
    """Newest first, and at most one day more than a timeline shows."""
    statement = (
        select(articles.c.id, articles.c.story_id, articles.c.source, articles.c.dated_at)
        .where(*conditions, (articles.c.story_id + 0).is_not(None))
        .order_by(articles.c.dated_at.desc())
    )
    with connection.execute(statement) as rows:
        by_day = groupby(rows, lambda row: row.dated_at.astimezone(zone).date())
        return [(day, list(reports)) for day, reports in islice(by_day, MOST_DAYS + 1)]


def _merits(reports: Iterable[Report], weight: Callable[[Report], float]) -> dict[int, float]:
    """By story id: its breadth of coverage, times the mean weight of its reports."""
    stories = defaultdict(list)
    for report in reports:
        stories[report.story_id].append(report)
    return {
        story_id: math.fsum(map(math.sqrt, Counter(one.source for one in own).values()))
        * math.fsum(map(weight, own))
        / len(own)
        for story_id, own in stories.items()
    }


def _best(merits: dict[int, float], count: int) -> list[int]:
    return sorted(merits, key=lambda story_id: (-merits[story_id], story_id))[:count]


def _load(connection: Connection, story_ids: Sequence[int], reports: Iterable[Report]) -> list[Story]:
    """These stories, with only the given reports."""
    ids = [report.id for report in reports if report.story_id in story_ids]
    return load_stories(connection, story_ids, [among_these(articles.c.id, ids)])
