"""The watchlists that were saved from the page or the API. Each is a name and a JSON definition."""

from sqlalchemy import Connection, delete, select, update

from storage.database.connection import serialize
from storage.database.upsert import upsert
from storage.tables.watchlists import deliveries, marks, matches, spikes, watchlists

_ALL = select(*watchlists.c["name", "definition"])
_HISTORY = matches, marks, spikes  # kept by name, since watchlists in the settings have a history too


def lock(connection: Connection) -> None:
    """Block other changes to the watchlists and their schedules until the commit."""
    serialize(connection, "watchlists")


def load_all(connection: Connection) -> dict[str, str]:
    """The definitions by name, in alphabetical order."""
    return dict(sorted(connection.execute(_ALL).all(), key=lambda row: row[0].casefold()))


def save(connection: Connection, name: str, definition: str) -> None:
    upsert(connection, watchlists, [{"name": name, "definition": definition}], update=("definition",))


def rename(connection: Connection, old: str, new: str) -> None:
    """Move its history too, replacing any that an earlier watchlist left under the new name."""
    remove(connection, new)
    connection.execute(update(watchlists).filter_by(name=old).values(name=new))
    for table in *_HISTORY, deliveries:
        connection.execute(update(table).filter_by(watchlist=old).values(watchlist=new))


def remove(connection: Connection, name: str) -> None:
    """Delete it with its history. Messages that are already queued are still sent."""
    connection.execute(delete(watchlists).filter_by(name=name))
    for table in _HISTORY:
        connection.execute(delete(table).filter_by(watchlist=name))
