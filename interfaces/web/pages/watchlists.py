"""The watchlists, each with its volume, matches and feed."""

from fastapi import APIRouter, Response

from interfaces.web.api.watchlists import watchlist_details
from interfaces.web.charts import volume_bars
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import AppContext, Limit, as_parameters
from workers.watchlists.overview import list_watchlists, volume

router = APIRouter()


@router.get("/watchlists")
def watchlists_page(view: Viewer, context: AppContext) -> Response:
    with context.database.read() as connection:
        volumes = [(one, volume(connection, one)) for one in list_watchlists(context.settings)]
    rows = [(one, counts, volume_bars(counts.groups), as_parameters(one.filters)) for one, counts in volumes]
    return view.render("watchlists.html", rows=rows)


@router.get("/watchlists/{name}")
def watchlist_page(view: Viewer, context: AppContext, name: str, limit: Limit = 20) -> Response:
    details = watchlist_details(context, name, limit)
    return view.render(
        "watchlist.html",
        details=details,
        bars=volume_bars(details.volume.groups),
        parameters=as_parameters(details.watchlist.filters),
    )
