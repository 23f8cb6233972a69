"""The saved queries of the settings. They cannot be changed from here."""

from urllib.parse import quote

from fastapi import APIRouter, Request

from interfaces.web.atom import AtomResponse, atom_feed
from interfaces.web.parameters import AppContext, Limit
from workers.actions.searching import search_articles
from workers.actions.watchlists import (
    Watchlist,
    WatchlistDetails,
    find_watchlist,
    list_watchlists,
    show_watchlist,
)

router = APIRouter(prefix="/api", tags=["Watchlists"])


@router.get("/watchlists")
def get_watchlists(context: AppContext) -> list[Watchlist]:
    """The watchlists of the settings, with only the names of their destinations."""
    return list_watchlists(context.settings)


@router.get("/watchlists/{name}")
def get_watchlist(context: AppContext, name: str, limit: Limit = 20) -> WatchlistDetails:
    """Its volume over 30 days, its latest matches (one for each story), and its latest deliveries."""
    return show_watchlist(context, name, limit)


@router.get("/watchlists/{name}/feed", response_class=AtomResponse)
def get_watchlist_feed(request: Request, context: AppContext, name: str, limit: Limit = 50) -> AtomResponse:
    """Its latest matches as an Atom feed, one entry for each story."""
    watchlist = find_watchlist(context.settings, name)
    hits = search_articles(context, watchlist.filters, limit=limit, fold=True).hits
    return atom_feed(request, f"Ringkas · {name}", f"/watchlists/{quote(name)}", hits, folded=True)
