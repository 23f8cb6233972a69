"""Top stories, and one story in full."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select

from ringkas.errors import NotFoundError
from ringkas.stories.headlines import most_telling
from ringkas.stories.reprints import find_originals
from ringkas.topics.options import OTHER
from storage.database.bulk import among_these
from storage.filters import LARGEST_ID, Filters, fold_name
from storage.search.conditions import SHOWN_TOPIC, matching
from storage.search.facets import join_spellings
from storage.search.hits import search
from storage.stories.period import in_period
from storage.tables.articles import articles
from storage.tables.stories import fingerprints

MOST_REPORTS = 500


@dataclass(frozen=True, slots=True)
class StoryArticle:
    """An article as part of a story. `reprint_of` is the earlier article that it repeats almost verbatim."""

    id: int
    title: str | None
    url: str | None
    source: str
    region: str | None
    published_at: datetime  # or when it was stored, if it has no date
    content: str
    reprint_of: int | None


@dataclass(frozen=True, slots=True)
class Story:
    """The reports of one event, or those of them that some filters kept."""

    id: int
    headline: str
    lead: StoryArticle  # the report that gave the headline
    topic: str | None  # that of most reports
    sources: dict[str, int]  # articles by source, most first
    articles: int
    first_at: datetime
    last_at: datetime
    timeline: tuple[StoryArticle, ...]  # oldest first; the latest MOST_REPORTS if there are more


def top_stories(connection: Connection, filters: Filters, limit: int = 20, offset: int = 0) -> list[Story]:
    """The stories of the matching articles, the most widely covered first. Only those articles count.

    Give the filters a period: without one, the whole archive is ranked.
    """
    conditions = in_period(connection, filters)
    by_source = (
        select(articles.c.story_id, func.count().label("n"), func.max(articles.c.dated_at).label("last_at"))
        .where(*conditions, (articles.c.story_id + 0).is_not(None))
        # `+ ''` here and `+ 0` above stop SQLite from scanning a whole index to avoid a sort.
        .group_by(articles.c.source + "", articles.c.story_id)
        .subquery()
    )
    # A source scores 1 for one report and under 2 for any number, so breadth outranks one portal's volume.
    breadth = func.sum(2000 * by_source.c.n // (by_source.c.n + 1))
    ranking = (
        select(by_source.c.story_id)
        .group_by(by_source.c.story_id)
        .order_by(breadth.desc(), func.max(by_source.c.last_at).desc(), by_source.c.story_id)
    )
    ids = connection.scalars(ranking.limit(limit).offset(offset)).all()
    return load_stories(connection, ids, conditions)


def load_story(connection: Connection, story_id: int, filters: Filters | None = None) -> Story:
    """A story with its reports, or those that match. `storage.stories.summaries` gives its summary."""
    ids = [story_id] if 0 < story_id <= LARGEST_ID else []
    for story in load_stories(connection, ids, matching(connection, filters or Filters())):
        return story
    if filters and filters.given() and load_story(connection, story_id):
        raise NotFoundError("no article of story {id} matches those filters", id=story_id)
    raise NotFoundError("there is no story {id}; `ringkas stories` lists the current ones", id=story_id)


def count_articles(connection: Connection, story_id: int) -> int:
    own = articles.c.story_id == story_id, articles.c.analysed_at.is_not(None)
    return connection.execute(select(func.count()).where(*own)).scalar_one()


def count_coverage(connection: Connection, filters: Filters) -> tuple[int, int, int]:
    """How many articles match, in how many stories, from how many sources."""
    rows = connection.execute(
        select(*articles.c["story_id", "source"]).where(*in_period(connection, filters))
    ).all()
    stories = {story_id for story_id, _ in rows if story_id}
    return len(rows), len(stories), len(set(map(fold_name, {source for _, source in rows})))


def newest_date(connection: Connection, filters: Filters) -> datetime | None:
    """The date of the newest matching article."""
    hits = search(connection, replace(filters, dated=True), limit=1).hits
    return hits[0].dated_at if hits else None


def load_stories(
    connection: Connection, ids: Sequence[int], conditions: Sequence[ColumnElement[bool]]
) -> list[Story]:
    """These stories, in the order given, each with those of its articles that meet the conditions."""
    chosen = (among_these(articles.c.story_id, ids), *conditions)
    age = func.row_number().over(
        partition_by=articles.c.story_id, order_by=(articles.c.dated_at.desc(), articles.c.id.desc())
    )
    latest = select(articles.c.id, age.label("age")).where(*chosen).subquery()
    members = (
        select(
            *articles.c["id", "story_id", "title", "url", "source", "region", "dated_at", "content", "label"],
            SHOWN_TOPIC.label("topic"),
            fingerprints.c.fingerprint,
        )
        .join_from(latest, articles, articles.c.id == latest.c.id)
        .outerjoin(fingerprints)
        .where(latest.c.age <= MOST_REPORTS)
        .order_by(articles.c.dated_at, articles.c.id)
    )
    totals = (
        select(
            *articles.c["story_id", "source"],
            func.count().label("n"),
            func.min(articles.c.dated_at).label("first_at"),
        )
        .where(*chosen)
        .group_by(articles.c.story_id, articles.c.source)
    )
    rows, sources = defaultdict(list), defaultdict(list)
    for row in connection.execute(members):
        rows[row.story_id].append(row)
    for total in connection.execute(totals):
        sources[total.story_id].append(total)
    # On PostgreSQL, a story may be pruned between two of these statements.
    return [
        _story(rows[story_id], sources[story_id]) for story_id in ids if rows[story_id] and sources[story_id]
    ]


def _commonest_topic(rows: Sequence[Row[*tuple[Any, ...]]]) -> str | None:
    """In a tie, a topic that a person set wins, and `lainnya` comes last."""
    counts: Counter[str | None] = Counter(row.topic for row in rows)
    labels = {row.label for row in rows if row.label}
    return max(counts, key=lambda topic: (counts[topic], topic in labels, topic != OTHER))


def _story(rows: Sequence[Row[*tuple[Any, ...]]], sources: Sequence[Row[*tuple[Any, ...]]]) -> Story:
    originals = [
        at if at is None else rows[at].id for at in find_originals([row.fingerprint or () for row in rows])
    ]
    timeline = [
        StoryArticle(row.id, row.title, row.url, row.source, row.region, row.dated_at, row.content, original)
        for row, original in zip(rows, originals, strict=True)
    ]
    lead = timeline[most_telling([row.title for row in rows])]
    return Story(
        id=rows[0].story_id,
        headline=lead.title or f"Untitled article {lead.id}",
        lead=lead,
        topic=_commonest_topic(rows),
        sources=join_spellings((row.source, row.n) for row in sources),
        articles=sum(row.n for row in sources),
        first_at=min(row.first_at for row in sources),
        last_at=rows[-1].dated_at,
        timeline=tuple(timeline),
    )
