"""What the front page shows beside its articles: the volume of news, and what stands out."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from sqlalchemy import Connection

from ringkas.stories.rising import RisingTerm
from storage.filters import Filters, time_zone
from storage.search.counts import Count, Counts, count, count_by
from storage.search.selection import MOST_COUNTED
from storage.stories.affairs import Affair, top_affairs
from storage.stories.summaries import StorySentence, summarize_stories
from storage.stories.trends import rising_terms
from workers.actions.transactions import reading
from workers.stories.periods import newest_match, with_period

CHARTED_DAYS = 30
_TOP_AFFAIRS = 5


@dataclass(frozen=True)
class Volume:
    by_day: Counts
    topics: Counts  # in the same days
    tones: Counts  # likewise
    total: Count | None  # only for a search: counting the whole archive would be slow
    first: date | None  # set where the chart is cut to the last `CHARTED_DAYS`
    last: date


@dataclass(frozen=True)
class Highlights:
    filters: Filters  # with the period that the counts are of
    affairs: list[Affair]
    summary: tuple[StorySentence, ...]  # of the first affair
    rising: list[RisingTerm]


@reading
def measure_volume(connection: Connection, filters: Filters) -> Volume:
    """Covers all of a search's matches, unless they are very many and no period was asked for."""
    total = count(connection, filters) if filters != Filters(zone=filters.zone) else None
    first, last = None, newest_match(connection, filters).astimezone(time_zone(filters.zone)).date()
    if not filters.since:
        if not total or total.total > MOST_COUNTED:
            first = last - timedelta(CHARTED_DAYS - 1)
        filters = replace(
            filters, since=first.isoformat() if first else None, until=filters.until or last.isoformat()
        )
    by_day, topics, tones = (count_by(connection, filters, by) for by in ("day", "topic", "tone"))
    return Volume(by_day, topics, tones, total, first, last)


@reading
def find_highlights(connection: Connection, filters: Filters) -> Highlights:
    """The top affairs and rising terms of the last 24 hours that have matching articles."""
    day = with_period(filters, newest_match(connection, filters))
    affairs = [one for one in top_affairs(connection, day, _TOP_AFFAIRS).affairs if one.articles > 1]
    summary = summarize_stories(connection, [affairs[0].lead], 2)[affairs[0].id] if affairs else ()
    return Highlights(day, affairs, summary, rising_terms(connection, day))
