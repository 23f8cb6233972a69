"""A digest: the top stories of a period, each with its summary."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from ringkas.messages import Message
from ringkas.stories.centroids import akin
from ringkas.stories.rising import RisingTerm
from storage.database.connection import now
from storage.filters import Filters, time_zone
from storage.stories.memory import load_centroids
from storage.stories.reading import Story, count_coverage, top_stories
from storage.stories.summaries import StorySentence, summarize_stories
from storage.stories.trends import rising_terms
from workers.stories.periods import with_period

_SPARE = 20  # extra stories to load, since related ones share an entry


@dataclass(frozen=True, slots=True)
class DigestEntry:
    story: Story
    summary: tuple[StorySentence, ...]
    related: tuple[Story, ...] = ()  # lower-ranked stories of the same affair, listed under this entry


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
    entries: tuple[DigestEntry, ...]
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
    start, end = filters.period(moment)
    zone = time_zone(filters.zone)
    affairs = _affairs(connection, top_stories(connection, filters, limit + _SPARE), limit)
    summaries = summarize_stories(connection, [story for story, *_ in affairs], sentences)
    return Digest(
        title or Message("Top stories"),
        (start or moment).astimezone(zone),
        (end or moment).astimezone(zone),
        filters,
        *count_coverage(connection, filters),
        tuple(DigestEntry(story, summaries[story.id], tuple(related)) for story, *related in affairs),
        tuple(rising_terms(connection, filters)),
    )


def _affairs(connection: Connection, ranked: Sequence[Story], limit: int) -> list[list[Story]]:
    """Group each story under the highest-ranked one that is related to it, if there is one."""
    centroids = load_centroids(connection, [story.id for story in ranked])

    def related(one: Story, other: Story) -> bool:
        return one.id in centroids and other.id in centroids and akin(centroids[one.id], centroids[other.id])

    affairs: list[list[Story]] = []
    for story in ranked:
        if affair := next((affair for affair in affairs if related(affair[0], story)), None):
            affair.append(story)
        elif len(affairs) < limit:
            affairs.append([story])
    return affairs
