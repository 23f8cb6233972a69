"""A digest: the top stories of a period, each with its summary."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from ringkas.stories.rising import RisingTerm
from storage.database import now
from storage.filters import Filters, time_zone
from storage.stories.reading import Story, count_coverage, top_stories
from storage.stories.summaries import StorySentence, summarize_stories
from storage.stories.trends import rising_terms
from workers.stories.periods import with_period


@dataclass(frozen=True, slots=True)
class Entry:
    story: Story
    summary: tuple[StorySentence, ...]


@dataclass(frozen=True, slots=True)
class Digest:
    """`workers.stories.rendering.render` gives it as text, Markdown, HTML or JSON."""

    title: str
    since: datetime  # in the reader's time zone
    until: datetime
    filters: Filters
    articles: int  # these three count all that matched, not only the entries
    stories: int
    sources: int
    entries: tuple[Entry, ...]
    rising: tuple[RisingTerm, ...]


def build_digest(
    connection: Connection,
    filters: Filters,
    *,
    limit: int = 10,
    sentences: int = 3,
    title: str | None = None,
    moment: datetime | None = None,
) -> Digest:
    """The `limit` most widely covered stories. It has no entries if nothing matches."""
    moment = moment or now()
    filters = with_period(filters, moment)
    start, end = filters.period()
    zone = time_zone(filters.zone)
    stories = top_stories(connection, filters, limit)
    summaries = summarize_stories(connection, stories, sentences)
    return Digest(
        title or "Top stories",
        (start or moment).astimezone(zone),
        (end or moment).astimezone(zone),
        filters,
        *count_coverage(connection, filters),
        tuple(Entry(story, summaries[story.id]) for story in stories),
        tuple(rising_terms(connection, filters)),
    )
