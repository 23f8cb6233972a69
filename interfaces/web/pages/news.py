"""The front page: latest news, search, and what stands out."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from interfaces.web.charts import volume_bars
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import (
    AppContext,
    Limit,
    QueryFilters,
    as_parameters,
    pinned_parameters,
    with_fixed_period,
)
from storage.filters import LARGEST_ID, Filters
from storage.search.resolving import uses_names
from workers.actions.front_page import CHARTED_DAYS, count_hits, find_highlights, measure_volume
from workers.actions.names import entities_named, names_are_pending
from workers.actions.searching import filter_values, search_articles, unquoted_names

router = APIRouter()

_PAGES_BACK = 25  # a cursor only leads forwards, so a link carries those of the pages before it


@router.get("/")
def news_page(
    view: Viewer,
    context: AppContext,
    filters: QueryFilters,
    order: str = "time",
    limit: Limit = 20,
    cursor: str | None = None,
    seen: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
    back: str = "",
    fold: bool = False,
) -> Response:
    """`seen` is the number of hits on the earlier pages, and `back` has their cursors, the latest first."""
    page = search_articles(context, filters, order=order, limit=limit, cursor=cursor, fold=fold)
    # The front page itself is not counted: it is the most visited, and would count the whole archive.
    is_search = filters != Filters(zone=filters.zone)
    total = count_hits(context, filters, fold=fold) if page.hits and (is_search or cursor) else None
    volume = measure_volume(context, filters, total) if page.hits and not cursor else None
    is_latest_news = not (
        filters.query or filters.since or filters.until or filters.story or uses_names(filters)
    )
    top = find_highlights(context, filters) if volume and is_latest_news else None
    seen, earlier = (seen, back.split()) if cursor else (0, [])
    return view.render(
        "news.html",
        filters=filters,
        parameters=as_parameters(filters),
        filter_values=filter_values(context),
        page=page,
        total=total,
        seen=seen,
        previous_page=_page_at(earlier, seen - limit) if earlier or 0 < seen <= limit else None,
        next_page=page.next and _page_at([page.next, *filter(None, [cursor]), *earlier], seen + limit),
        pending=uses_names(filters) and names_are_pending(context),
        entities=entities_named(context, filters) if not cursor else [],
        unquoted=unquoted_names(context, [filters.query]) if not cursor else [],
        fold=fold,
        overview=volume,
        bars=volume and volume_bars(volume.by_day.groups, volume.first, volume.last),
        counted_with=volume and as_parameters(volume.filters),
        charted_with=volume and as_parameters(with_fixed_period(volume.filters)),
        charted_days=CHARTED_DAYS if volume and volume.filters != filters else None,
        top=top,
        top_counted_with=top and pinned_parameters(top.filters),
    )


def _page_at(cursors: list[str], seen: int) -> dict[str, object]:
    """The parameters of the page that starts at the first cursor."""
    cursor, back = next(iter(cursors), None), " ".join(cursors[1 : 1 + _PAGES_BACK])
    return {"cursor": cursor, "seen": max(seen, 0) or None, "back": back or None}
