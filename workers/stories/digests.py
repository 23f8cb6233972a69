"""A digest: the top affairs of a period, each with the summary of its main story."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from ringkas.messages import Message
from ringkas.stories.rising import RisingTerm
from storage.database.connection import now
from storage.filters import Filters, time_zone
from storage.stories.affairs import Affair, top_affairs
from storage.stories.reading import Story, count_coverage
from storage.stories.summaries import StorySentence, summarize_stories
from storage.stories.trends import rising_terms
from workers.stories.periods import with_period

_MOST_RELATED = 3


@dataclass(frozen=True, slots=True)
class DigestEntry:
    affair: Affair
    summary: tuple[StorySentence, ...]

    @property
    def story(self) -> Story:
        return self.affair.lead

    @property
    def related(self) -> tuple[Story, ...]:
        """The affair's next largest stories, which are listed under "Also"."""
        return self.affair.stories[1 : 1 + _MOST_RELATED]

    @property
    def unlisted(self) -> int:
        """How many more stories the affair has."""
        return len(self.affair.stories) - 1 - len(self.related)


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
    """The `limit` most widely covered affairs. It has no entries if nothing matches."""
    moment = moment or now()
    filters = with_period(filters, moment)
    start, end = filters.period(moment)
    zone = time_zone(filters.zone)
    affairs = top_affairs(connection, filters, limit).affairs
    summaries = summarize_stories(connection, [affair.lead for affair in affairs], sentences)
    return Digest(
        title or Message("Top stories"),
        (start or moment).astimezone(zone),
        (end or moment).astimezone(zone),
        filters,
        *count_coverage(connection, filters),
        tuple(DigestEntry(affair, summaries[affair.lead.id]) for affair in affairs),
        tuple(rising_terms(connection, filters)),
    )
