"""Stories, affairs, timelines, digests and rising terms."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection

from storage.filters import Filters, time_zone
from storage.stories.affairs import Affair, AffairRanking, link_stories, load_affairs, top_affairs
from storage.stories.reading import Story, count_articles, load_story, top_stories
from storage.stories.summaries import StorySentence, summarize_stories
from storage.stories.timeline import BACKGROUND, Timeline, affair_timeline, timeline
from storage.stories.trends import rising_terms
from workers.actions.transactions import reading
from workers.stories import periods
from workers.stories.digests import build_digest

make_digest = reading(build_digest)
find_rising_terms = reading(rising_terms)
with_latest_period = reading(periods.with_latest_period)
count_story = reading(count_articles)
explain_emptiness = reading(periods.explain_emptiness)


@dataclass(frozen=True, slots=True)
class AffairDetails:
    affair: Affair
    summary: tuple[StorySentence, ...]  # of its first story
    timeline: Timeline
    filters: Filters  # with the period that the affair's counts are of


@reading
def list_stories(connection: Connection, filters: Filters, limit: int, offset: int = 0) -> list[Story]:
    """The most widely covered first. With no period: the last 24 hours that have matching articles."""
    return top_stories(connection, periods.with_latest_period(connection, filters), limit, offset)


@reading
def show_story(
    connection: Connection, story_id: int, sentences: int, filters: Filters | None = None
) -> tuple[Story, tuple[StorySentence, ...]]:
    """With filters, the story as its matching articles tell it."""
    story = load_story(connection, story_id, filters)
    return story, summarize_stories(connection, [story], sentences)[story.id]


@reading
def list_affairs(connection: Connection, filters: Filters, limit: int, offset: int = 0) -> AffairRanking:
    """The most widely covered first. With no period: the last 24 hours that have matching articles."""
    return top_affairs(connection, periods.with_latest_period(connection, filters), limit, offset)


@reading
def show_affair(connection: Connection, story_id: int, sentences: int, filters: Filters) -> AffairDetails:
    """The affair that a story is part of. See `periods.with_period_of_story` for the default period."""
    filters = periods.with_period_of_story(connection, filters, story_id)
    linked = link_stories(connection, filters)
    story_ids = linked.affair_of(story_id)
    (affair,) = load_affairs(connection, linked, [story_ids])
    summary = summarize_stories(connection, [affair.lead], sentences)[affair.lead.id]
    return AffairDetails(affair, summary, affair_timeline(connection, filters, linked, story_ids), filters)


@reading
def make_timeline(connection: Connection, filters: Filters) -> tuple[Timeline, Filters]:
    """Also returns the filters with the period used. By default: two weeks, up to the newest match."""
    period = periods.with_latest_period(connection, filters)
    if not filters.since and (end := period.period()[1]):
        period = replace(
            period, since=(end - BACKGROUND).astimezone(time_zone(filters.zone)).date().isoformat()
        )
    return timeline(connection, period), period
