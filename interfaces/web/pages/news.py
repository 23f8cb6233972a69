"""The front page: latest news, search, and what stands out."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from fastapi import APIRouter, Response
from sqlalchemy import Connection

from interfaces.web.charts import Bar, volume_bars
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import AppContext, Limit, QueryFilters, as_parameters
from ringkas.stories.rising import RisingTerm
from storage.filters import Filters, time_zone
from storage.search.counts import MOST_COUNTED, Count, Counts, count, count_by
from storage.search.facets import filter_values
from storage.search.hits import search
from storage.stories.reading import Story, top_stories
from storage.stories.summaries import StorySentence, summarize_stories
from storage.stories.trends import rising_terms
from workers.stories.periods import newest_match, with_period

router = APIRouter()

_CHARTED_DAYS = 30
_TOP_STORIES = 5


@dataclass(frozen=True)
class SearchOverview:
    bars: list[Bar]
    topics: Counts  # in the chart's period
    total: Count | None  # of a search; nobody needs the whole archive counted
    days: int | None  # where the chart has only the last so many


@dataclass(frozen=True)
class Highlights:
    stories: list[Story]
    summary: tuple[StorySentence, ...]  # of the first
    rising: list[RisingTerm]


@router.get("/")
def news_page(
    view: Viewer,
    context: AppContext,
    filters: QueryFilters,
    order: str = "time",
    limit: Limit = 20,
    cursor: str | None = None,
    fold: bool = False,
) -> Response:
    overview = highlights = None
    with context.database.read() as connection:
        page = search(connection, filters, order=order, limit=limit, cursor=cursor, fold=fold)
        if page.hits and not cursor:
            newest = newest_match(connection, filters)
            overview = _overview(connection, filters, newest)
            if not (filters.query or filters.since or filters.until or filters.story):
                highlights = _highlights(connection, with_period(filters, newest))
        choices = filter_values(connection)
    return view.render(
        "news.html",
        filters=filters,
        parameters=as_parameters(filters),
        filter_values=choices,
        page=page,
        fold=fold,
        overview=overview,
        top=highlights,
    )


def _overview(connection: Connection, filters: Filters, newest: datetime) -> SearchOverview:
    """The chart has all of a search's matches, unless they are very many and no period was asked for."""
    total = count(connection, filters) if filters != Filters(zone=filters.zone) else None
    last, first, charted = newest.astimezone(time_zone(filters.zone)).date(), None, filters
    if not filters.since:
        if not total or total.total > MOST_COUNTED:
            first = last - timedelta(_CHARTED_DAYS - 1)
        charted = replace(
            filters, since=first.isoformat() if first else None, until=filters.until or last.isoformat()
        )
    return SearchOverview(
        volume_bars(count_by(connection, charted, "day").groups, first, last),
        count_by(connection, charted, "topic"),
        total,
        _CHARTED_DAYS if first else None,
    )


def _highlights(connection: Connection, day: Filters) -> Highlights:
    stories = [story for story in top_stories(connection, day, _TOP_STORIES) if story.articles > 1]
    summary = summarize_stories(connection, stories[:1], 2)[stories[0].id] if stories else ()
    return Highlights(stories, summary, rising_terms(connection, day))
