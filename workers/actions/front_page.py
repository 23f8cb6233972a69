"""What the front page shows beside its articles: the volume of news, and what stands out."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from sqlalchemy import Connection

from ringkas.stories.rising import RisingTerm
from storage.database.connection import now
from storage.filters import Filters, time_zone
from storage.search.counts import Count, Counts, count, count_by, count_folded
from storage.search.selection import MOST_COUNTED
from storage.stories.affairs import Affair, top_affairs
from storage.stories.summaries import StorySentence, summarize_stories
from storage.stories.trends import rising_terms
from workers.actions.transactions import reading
from workers.stories.periods import newest_match, with_period

CHARTED_DAYS = 30
_TOP_AFFAIRS = 5


@dataclass(frozen=True)
class Total:
    articles: Count
    folded: int | None  # the hits when there is one per story, unless the articles are too many to group


@dataclass(frozen=True)
class Volume:
    filters: Filters  # those asked for, or the same cut to the last `CHARTED_DAYS`
    by_day: Counts
    topics: Counts
    tones: Counts
    first: date | None  # the days to chart, where they are not simply those of the matches
    last: date | None


@dataclass(frozen=True)
class Highlights:
    filters: Filters  # with the period that the counts are of
    affairs: list[Affair]
    summary: tuple[StorySentence, ...]  # of the first affair
    rising: list[RisingTerm]


@reading
def count_hits(connection: Connection, filters: Filters, *, fold: bool) -> Total:
    articles = count(connection, filters)
    can_fold = fold and not articles.estimated and articles.total <= MOST_COUNTED
    return Total(articles, count_folded(connection, filters) if can_fold else None)


@reading
def measure_volume(connection: Connection, filters: Filters, total: Total | None) -> Volume:
    """Covers all of a search's matches, unless it has no start and they are very many or uncounted."""
    zone = time_zone(filters.zone)
    if not filters.since and (not total or total.articles.total > MOST_COUNTED):
        day = newest_match(connection, filters).astimezone(zone).date()
        since = day - timedelta(CHARTED_DAYS - 1)
        filters = replace(filters, since=since.isoformat(), until=filters.until or day.isoformat())
    start, end = filters.period()
    if start and not end:  # an open period runs up to the archive's newest article
        end = newest_match(connection, Filters(zone=filters.zone))
    first = start and start.astimezone(zone).date()
    last = end and (min(end, now()) - timedelta(microseconds=1)).astimezone(zone).date()
    by_day, topics, tones = (count_by(connection, filters, by) for by in ("day", "topic", "tone"))
    return Volume(filters, by_day, topics, tones, first, last)


@reading
def find_highlights(connection: Connection, filters: Filters) -> Highlights:
    """The top affairs and rising terms of the last 24 hours that have matching articles."""
    day = with_period(filters, newest_match(connection, filters))
    affairs = [one for one in top_affairs(connection, day, _TOP_AFFAIRS).affairs if one.articles > 1]
    summary = summarize_stories(connection, [affairs[0].lead], 2)[affairs[0].id] if affairs else ()
    return Highlights(day, affairs, summary, rising_terms(connection, day))
