"""The front page: latest news, search, and what stands out."""

from fastapi import APIRouter, Response

from interfaces.web.charts import volume_bars
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import AppContext, Limit, QueryFilters, as_parameters, pinned_parameters
from storage.search.resolving import uses_names
from workers.actions.front_page import CHARTED_DAYS, find_highlights, measure_volume
from workers.actions.names import entities_named, names_are_pending
from workers.actions.searching import filter_values, search_articles

router = APIRouter()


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
    page = search_articles(context, filters, order=order, limit=limit, cursor=cursor, fold=fold)
    overview = measure_volume(context, filters) if page.hits and not cursor else None
    is_latest_news = not (
        filters.query or filters.since or filters.until or filters.story or uses_names(filters)
    )
    top = find_highlights(context, filters) if overview and is_latest_news else None
    return view.render(
        "news.html",
        filters=filters,
        parameters=as_parameters(filters),
        filter_values=filter_values(context),
        page=page,
        pending=uses_names(filters) and names_are_pending(context),
        entities=entities_named(context, filters) if not cursor else [],
        fold=fold,
        overview=overview,
        bars=overview and volume_bars(overview.by_day.groups, overview.first, overview.last),
        charted_days=CHARTED_DAYS if overview and overview.first else None,
        top=top,
        top_counted_with=top and pinned_parameters(top.filters),
    )
