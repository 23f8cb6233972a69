"""All the watchlists: those in the settings, and those saved in SQL.

The saved ones are read at each use, so that a change reaches every process without a restart.
"""

from functools import lru_cache

from sqlalchemy import Connection

from ringkas.errors import NotFoundError
from ringkas.messages.language import LANGUAGES, Language
from storage.watchlists import saved
from workers.settings.root import Settings
from workers.settings.watchlists import WatchlistSettings

MAX_SAVED = 500


def all_definitions(connection: Connection, settings: Settings) -> tuple[WatchlistSettings, ...]:
    return *settings.watchlists, *saved_definitions(connection, settings)


def saved_definitions(connection: Connection, settings: Settings) -> list[WatchlistSettings]:
    """A watchlist in the settings hides a saved one of the same name. The status page reports that."""
    taken = {one.name for one in settings.watchlists}
    return [_parse(text) for name, text in saved.load_all(connection).items() if name not in taken]


def find_definition(connection: Connection, settings: Settings, name: str) -> WatchlistSettings:
    for one in all_definitions(connection, settings):
        if one.name == name:
            return one
    raise NotFoundError("there is no watchlist {name!r}; `ringkas watchlists` lists them", name=name)


def language_of(settings: Settings, watchlist: WatchlistSettings | None) -> Language:
    """That of its messages. A watchlist may be deleted while they are queued."""
    return LANGUAGES[(watchlist and watchlist.language) or settings.language]


def missing_destinations(settings: Settings, watchlist: WatchlistSettings) -> tuple[str, ...]:
    """Those that were removed from the settings after the watchlist was saved."""
    known = {one.name for one in settings.destinations}
    return tuple(name for name in watchlist.destinations if name not in known)


@lru_cache(maxsize=2 * MAX_SAVED)
def _parse(definition: str) -> WatchlistSettings:
    return WatchlistSettings.model_validate_json(definition)
