"""The saved queries of the settings. They cannot be changed from here."""

from dataclasses import dataclass
from urllib.parse import quote

from fastapi import APIRouter, Request

from interfaces.web.atom import AtomResponse, atom_feed
from interfaces.web.parameters import AppContext, Limit
from storage.search.counts import Counts
from storage.search.hits import Hit, search
from storage.watchlists.history import DeliveryRecord, recent_deliveries
from workers.context import Context
from workers.watchlists.overview import Watchlist, find_watchlist, list_watchlists, volume

router = APIRouter(prefix="/api", tags=["Watchlists"])


@dataclass(frozen=True)
class WatchlistDetails:
    watchlist: Watchlist
    volume: Counts
    matches: tuple[Hit, ...]
    deliveries: list[DeliveryRecord]


@router.get("/watchlists")
def get_watchlists(context: AppContext) -> list[Watchlist]:
    """The watchlists of the settings, with only the names of their destinations."""
    return list_watchlists(context.settings)


@router.get("/watchlists/{name}")
def get_watchlist(context: AppContext, name: str, limit: Limit = 20) -> WatchlistDetails:
    """Its volume over 30 days, its latest matches (one for each story), and its latest deliveries."""
    return watchlist_details(context, name, limit)


@router.get("/watchlists/{name}/feed", response_class=AtomResponse)
def get_watchlist_feed(request: Request, context: AppContext, name: str, limit: Limit = 50) -> AtomResponse:
    """Its latest matches as an Atom feed, one entry for each story."""
    watchlist = find_watchlist(context.settings, name)
    with context.database.read() as connection:
        hits = search(connection, watchlist.filters, limit=limit, fold=True).hits
    return atom_feed(request, f"Ringkas · {name}", f"/watchlists/{quote(name)}", hits, folded=True)


def watchlist_details(context: Context, name: str, limit: int) -> WatchlistDetails:
    watchlist = find_watchlist(context.settings, name)
    with context.database.read() as connection:
        return WatchlistDetails(
            watchlist,
            volume(connection, watchlist),
            search(connection, watchlist.filters, limit=limit, fold=True).hits,
            recent_deliveries(connection, name),
        )
