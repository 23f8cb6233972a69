"""The affairs of a period. They are linked when read, from the matching articles, and are not stored."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from sqlalchemy import Connection, func, select

from ringkas.errors import NotFoundError
from ringkas.stories.affairs import Profile, combined, link, relatedness
from storage.filters import Filters, fold_name
from storage.names.entities import load_names
from storage.search.conditions import Conditions
from storage.search.facets import join_spellings
from storage.stories.period import in_period
from storage.stories.profiles import load_profiles
from storage.stories.reading import Story, load_stories
from storage.tables.articles import articles

MOST_LINKED = 3000  # the most widely covered stories; each of the rest is an affair by itself
_NAMES = 3
_LEAST_NAME_WEIGHT = 0.2
_HALF_LIFE = 4 * 86_400  # seconds; a story this much older needs twice the coverage to head its affair


@dataclass(frozen=True, slots=True)
class Affair:
    """Related stories. Only the articles that match the filters count."""

    id: int  # that of its first story; the id of any of its stories finds it
    headline: str
    names: tuple[str, ...]  # the people, organizations and places that it is most about
    topic: str | None
    sources: dict[str, int]  # articles by source, most first
    articles: int
    first_at: datetime
    last_at: datetime
    stories: tuple[Story, ...]  # the one that gives the headline, then the most widely covered

    @property
    def lead(self) -> Story:
        return self.stories[0]


@dataclass(frozen=True, slots=True)
class AffairRanking:
    affairs: list[Affair]
    total: int  # on all pages


@dataclass(slots=True)
class Coverage:
    """The matching articles of a story or an affair."""

    sources: Counter[str]
    last_at: datetime

    @classmethod
    def of_all(cls, parts: Sequence["Coverage"]) -> "Coverage":
        if len(parts) == 1:
            return parts[0]
        return cls(sum((part.sources for part in parts), Counter()), max(part.last_at for part in parts))

    @property
    def breadth(self) -> float:
        """A source with n reports counts √n, so that many sources outweigh one prolific source."""
        return math.fsum(map(math.sqrt, self.sources.values()))

    @property
    def rank(self) -> tuple[bool, float, datetime]:
        return len(self.sources) > 1, self.breadth, self.last_at


@dataclass(frozen=True, slots=True)
class Linked:
    """All the affairs of some articles, as story ids."""

    affairs: list[list[int]]  # the most widely covered first, and so are the stories in each
    coverage: dict[int, Coverage]
    profiles: dict[int, Profile]
    conditions: Conditions

    def profile(self, story_ids: Sequence[int]) -> Profile:
        reports = (self.coverage[one].sources.total() for one in story_ids)
        return combined((self.profiles.get(one, {}) for one in story_ids), reports)

    def affair_of(self, story_id: int) -> list[int]:
        for affair in self.affairs:
            if story_id in affair:
                return affair
        raise NotFoundError(
            "story {id} has no matching article in that period; `ringkas affairs` lists the current ones",
            id=story_id,
        )


def top_affairs(connection: Connection, filters: Filters, limit: int = 20, offset: int = 0) -> AffairRanking:
    """The affairs of the matching articles, the most widely covered first. Give the filters a period."""
    linked = link_stories(connection, filters)
    affairs = load_affairs(connection, linked, linked.affairs[offset : offset + limit])
    return AffairRanking(affairs, len(linked.affairs))


def link_stories(connection: Connection, filters: Filters) -> Linked:
    conditions = in_period(connection, filters)
    coverage = measure_coverage(connection, conditions)
    ranked = _ranked(coverage, coverage)
    profiles = load_profiles(connection, ranked[:MOST_LINKED])
    groups = link(profiles, {one: coverage[one].sources.total() for one in profiles})
    affairs = [_ranked(group, coverage) for group in groups] + [[one] for one in ranked[MOST_LINKED:]]
    affairs.sort(key=lambda affair: Coverage.of_all([coverage[one] for one in affair]).rank, reverse=True)
    return Linked(affairs, coverage, profiles, conditions)


def measure_coverage(connection: Connection, conditions: Conditions) -> dict[int, Coverage]:
    """By story id."""
    source = articles.c.source.concat("")
    statement = (
        select(articles.c.story_id, func.min(articles.c.source), func.count(), func.max(articles.c.dated_at))
        # `+ 0` and `|| ''` stop SQLite from scanning a whole index to avoid a sort.
        .where(*conditions, (articles.c.story_id + 0).is_not(None))
        .group_by(source, articles.c.story_id)
    )
    found: dict[int, Coverage] = {}
    for story_id, name, count, last_at in connection.execute(statement):
        story = found.setdefault(story_id, Coverage(Counter(), last_at))
        story.sources[fold_name(name)] += count
        story.last_at = max(story.last_at, last_at)
    return found


def load_affairs(connection: Connection, linked: Linked, chosen: Sequence[Sequence[int]]) -> list[Affair]:
    """Some of `linked.affairs`, in full."""
    ids = [one for affair in chosen for one in affair]
    stories = {story.id: story for story in load_stories(connection, ids, linked.conditions)}
    # On PostgreSQL, a story may have been pruned since it was counted.
    present = [kept for affair in chosen if (kept := [one for one in affair if one in stories])]
    profiles = list(map(linked.profile, present))
    names = load_names(connection, {one for profile in profiles for one in _main_names(profile)})
    affairs = []
    for affair, profile in zip(present, profiles, strict=True):
        lead = _lead(affair, profile, linked)
        members = [stories[lead], *(stories[one] for one in affair if one != lead)]
        affairs.append(_affair(members, [names[one].name for one in _main_names(profile) if one in names]))
    return affairs


def _ranked(story_ids: Iterable[int], coverage: Mapping[int, Coverage]) -> list[int]:
    return sorted(sorted(story_ids), key=lambda one: coverage[one].rank, reverse=True)


def _main_names(profile: Profile) -> Iterable[int]:
    names = (one for one, weight in profile.items() if isinstance(one, int) and weight >= _LEAST_NAME_WEIGHT)
    return islice(names, _NAMES)


def _lead(story_ids: Sequence[int], affair: Profile, linked: Linked) -> int:
    """The story that best stands for its affair: widely covered, typical of it, and recent."""
    latest = max(linked.coverage[one].last_at for one in story_ids)

    def merit(story_id: int) -> float:
        coverage = linked.coverage[story_id]
        recency = math.pow(0.5, (latest - coverage.last_at).total_seconds() / _HALF_LIFE)
        return coverage.breadth * recency * math.sqrt(relatedness(linked.profiles.get(story_id, {}), affair))

    return max(story_ids, key=merit)


def _affair(stories: Sequence[Story], names: Sequence[str]) -> Affair:
    sources: Counter[str] = Counter()
    topics: Counter[str | None] = Counter()
    for story in stories:
        sources.update(story.sources)
        topics[story.topic] += story.articles
    return Affair(
        id=stories[0].id,
        headline=stories[0].headline,
        names=tuple(dict.fromkeys(names)),
        topic=topics.most_common(1)[0][0],
        sources=join_spellings(sources.items()),
        articles=sources.total(),
        first_at=min(story.first_at for story in stories),
        last_at=max(story.last_at for story in stories),
        stories=tuple(stories),
    )
