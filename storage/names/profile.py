"""What the archive holds about one entity."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta

from sqlalchemy import Connection, select

from ringkas.entities.entity import KINDS
from storage.filters import Filters, time_zone
from storage.names.counts import Named, rank_entities, rank_speakers
from storage.names.entities import Name, load_entity, names_of
from storage.names.speakers import Statement, latest_statements, usual_role
from storage.search.conditions import SHOWN_TONE, matching
from storage.search.counts import count
from storage.search.sampling import sample_matches
from storage.search.selection import ArticleSelection
from storage.stories.reading import load_stories
from storage.tables.articles import articles
from storage.tables.search import moment_of

_STORIES, _COMPANIONS, _SPEAKERS, _STATEMENTS = 5, 6, 8, 6
_MOST_OF_ALL_TIME, _RECENT_DAYS = 1500, 30


@dataclass(frozen=True, slots=True)
class StoryShare:
    id: int
    headline: str
    articles: int  # those of its dated articles that name the entity


@dataclass(frozen=True, slots=True, kw_only=True)
class NameProfile:
    entity: Name
    other_names: list[Name]  # joined to it
    role: str | None  # as its latest quotations give it
    articles: int
    about: int  # of those, the ones that are about it
    quoted_in: int
    estimated: bool  # whether the tones, days, companions and speakers are counted from a sample
    tones: dict[str, int]  # of the articles; "" for those that have none yet
    days: dict[str, dict[str, int]]  # the tones of each day that has articles
    stories: list[StoryShare]
    statements: list[Statement]  # its own, the newest first
    companions: list[Named]  # who appears with it: a few of each kind
    speakers: list[Named]  # the others who are quoted in its articles


def with_recent_days(connection: Connection, name_id: int, filters: Filters) -> Filters:
    """If no period is given and the entity has very many articles: its last 30 days in the news.

    Those can be counted in full, and say more than a sample of years.
    """
    naming = filters.narrowed("entities", load_entity(connection, name_id).reference)
    if (
        filters.since
        or filters.until
        or not ArticleSelection.of(connection, naming).exceeds(_MOST_OF_ALL_TIME)
    ):
        return filters
    # One article that is dated next year must not hide all the others.
    newest = ArticleSelection.of(connection, replace(naming, until="today")).newest(1)
    if not newest:
        return filters
    last = moment_of(newest[0]).astimezone(time_zone(filters.zone)).date()
    return replace(filters, since=(last - timedelta(_RECENT_DAYS - 1)).isoformat())


def load_profile(
    connection: Connection, name_id: int, filters: Filters, *, exact: bool = False
) -> NameProfile:
    """Of the entity that the name belongs to, within the filters' articles. Raises NotFoundError."""
    entity = load_entity(connection, name_id)
    naming = filters.narrowed("entities", entity.reference)
    sample = sample_matches(connection, naming, exact=exact)
    read = select(articles.c.dated_at, SHOWN_TONE, articles.c.story_id).where(sample.holds(articles.c.id))
    rows = connection.execute(read.order_by(*articles.c["dated_at", "id"])).all()
    zone = time_zone(filters.zone)
    days: dict[date, Counter[str]] = defaultdict(Counter)
    tones: Counter[str] = Counter()
    for dated_at, tone, _ in rows:
        days[dated_at.astimezone(zone).date()][tone or ""] += sample.one_in
        tones[tone or ""] += sample.one_in
    statements = latest_statements(connection, filters, entity.reference, _STATEMENTS)
    limits: dict[str, int] = {kind: _COMPANIONS + (kind == entity.kind) for kind in KINDS}
    companions = rank_entities(connection, sample, naming, limits)
    speakers = rank_speakers(connection, sample, _SPEAKERS + 1)
    return NameProfile(
        entity=entity,
        other_names=names_of(connection, [entity.id])[1:],
        role=usual_role(statements),
        articles=sample.total,
        about=0 if filters.passing else count(connection, replace(naming, about=True), exact=exact).total,
        quoted_in=count(connection, filters.narrowed("speakers", entity.reference), exact=exact).total,
        estimated=sample.estimated,
        tones=dict(tones),
        days={day.isoformat(): dict(its_tones) for day, its_tones in days.items()},
        stories=_largest_stories(
            connection, naming, [row.story_id for row in reversed(rows) if row.story_id]
        ),
        statements=statements,
        companions=[one for one in companions if one.entity != entity],
        speakers=[one for one in speakers if one.entity != entity][:_SPEAKERS],
    )


def _largest_stories(connection: Connection, filters: Filters, story_ids: list[int]) -> list[StoryShare]:
    largest = [story_id for story_id, _ in Counter(story_ids).most_common(_STORIES)]
    stories = load_stories(connection, largest, matching(connection, replace(filters, dated=True)))
    shares = (StoryShare(story.id, story.headline, story.articles) for story in stories)
    return sorted(shares, key=lambda share: -share.articles)
