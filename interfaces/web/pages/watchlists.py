"""The watchlists, each with its volume, matches and feed."""

from fastapi import APIRouter, Response

from interfaces.web.charts import volume_bars
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import AppContext, Limit, as_parameters
from workers.actions.watchlists import overview, show_watchlist

router = APIRouter()


@router.get("/watchlists")
def watchlists_page(view: Viewer, context: AppContext) -> Response:
    watchlists = overview(context, days=30, messages=0).watchlists
    rows = [
        (one, one.volume, volume_bars(one.volume.groups), as_parameters(one.filters)) for one in watchlists
    ]
    return view.render("watchlists.html", rows=rows)


@router.get("/watchlists/{name}")
def watchlist_page(view: Viewer, context: AppContext, name: str, limit: Limit = 20) -> Response:
    details = show_watchlist(context, name, limit)
    return view.render(
        "watchlist.html",
        details=details,
        bars=volume_bars(details.volume.groups),
        parameters=as_parameters(details.watchlist.filters),
    )
