"""Watchlists: listing and editing them, their feeds, and the articles marked irrelevant to them."""

from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from fastapi import APIRouter, Request
from pydantic import ConfigDict, Field, create_model

from interfaces.web.atom import AtomResponse, atom_feed
from interfaces.web.parameters import AppContext, Body, Id, Limit
from storage.filters import LARGEST_ID
from storage.watchlists.marks import Mark
from workers.actions import watchlists as actions
from workers.actions.searching import search_articles
from workers.actions.watchlists import Watchlist, WatchlistDetails
from workers.settings.watchlists import WatchlistSettings

router = APIRouter(prefix="/api", tags=["Watchlists"])


class NewWatchlist(WatchlistSettings):
    model_config = ConfigDict(defer_build=False)  # FastAPI warns about a body that is built lazily


if TYPE_CHECKING:
    WatchlistChanges = Body
else:
    # The same keys, all optional. They are checked together once they are merged with the stored ones.
    _OPTIONAL: dict[str, Any] = {
        key: (field.rebuild_annotation(), Field(default_factory=lambda: None, description=field.description))
        for key, field in NewWatchlist.model_fields.items()
    }
    _OPTIONAL["version"] = (
        str | None,
        Field(default=None, description="As last read. If it has changed since, nothing is saved."),
    )
    WatchlistChanges = create_model("WatchlistChanges", __base__=Body, **_OPTIONAL)


class NewMark(Body):
    article_id: int = Field(ge=1, le=LARGEST_ID)


@router.get("/watchlists")
def get_watchlists(context: AppContext) -> list[Watchlist]:
    """Those in the settings and those that were saved, with only the names of their destinations."""
    return actions.list_watchlists(context)


@router.post("/watchlists", status_code=201)
def create_watchlist(context: AppContext, new: NewWatchlist) -> Watchlist:
    """Save a watchlist, with the keys of `[[watchlists]]`. It takes effect at once."""
    return actions.create_watchlist(context, dict(new))


@router.get("/watchlists/{name}")
def get_watchlist(context: AppContext, name: str, limit: Limit = 20) -> WatchlistDetails:
    """Its volume over 30 days, its latest matches (one for each story), and its latest deliveries."""
    return actions.show_watchlist(context, name, limit)


@router.patch("/watchlists/{name}")
def change_watchlist(context: AppContext, name: str, changes: WatchlistChanges) -> Watchlist:
    """Replace the keys that are given, and keep the others. `{"paused": true}` pauses it."""
    keys = {key: value for key, value in changes if key in changes.model_fields_set}
    version = keys.pop("version", None)
    return actions.change_watchlist(context, name, keys, version)


@router.delete("/watchlists/{name}", status_code=204)
def delete_watchlist(context: AppContext, name: str) -> None:
    """Delete it with its schedules and marks. Articles and corrected tones stay."""
    actions.delete_watchlist(context, name)


@router.get("/watchlists/{name}/feed", response_class=AtomResponse)
def get_watchlist_feed(request: Request, context: AppContext, name: str, limit: Limit = 50) -> AtomResponse:
    """Its latest matches as an Atom feed, one entry for each story."""
    hits = search_articles(
        context, actions.find_watchlist(context, name).filters, limit=limit, fold=True
    ).hits
    return atom_feed(request, f"Ringkas · {name}", f"/watchlists/{quote(name)}", hits, folded=True)


@router.get("/watchlists/{name}/marks")
def list_marks(context: AppContext, name: str) -> list[Mark]:
    """The articles marked irrelevant to it, the latest mark first."""
    return actions.list_marks(context, name)


@router.post("/watchlists/{name}/marks", status_code=201)
def mark_irrelevant(context: AppContext, name: str, new: NewMark) -> Mark:
    """Leave an article out of this watchlist's counts, feed, digests and reports."""
    return actions.mark_irrelevant(context, name, new.article_id)


@router.delete("/watchlists/{name}/marks/{mark}", status_code=204)
def undo_mark(context: AppContext, name: str, mark: Id) -> None:
    """Undo this mark and no other. Repeating the request changes nothing."""
    actions.undo_mark(context, name, mark)
