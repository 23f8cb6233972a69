"""Problems of saved watchlists that arise when the settings change."""

from collections.abc import Iterator

from sqlalchemy import Connection

from ringkas.messages import Message
from storage.watchlists import saved
from workers.health.problems import Problem
from workers.settings.root import Settings
from workers.watchlists.definitions import missing_destinations, saved_definitions


def watchlist_problems(connection: Connection, settings: Settings) -> Iterator[Problem]:
    scheduled = {entry.name for entry in settings.schedules}
    for watchlist in saved_definitions(connection, settings):
        for name in missing_destinations(settings, watchlist):
            yield Problem(
                "destination_removed",
                Message(
                    "The watchlist {watchlist} sends to {name}, which is no longer in the settings.",
                    watchlist=watchlist.name,
                    name=name,
                ),
                Message("Put it back under `[[destinations]]`, or edit the watchlist."),
            )
        yield from (_hidden(one.name) for one in watchlist.schedules() if one.name in scheduled)
    names = saved.load_all(connection)
    yield from (_hidden(one.name) for one in settings.watchlists if one.name in names)


def _hidden(name: str) -> Problem:
    return Problem(
        "name_taken",
        Message("{name} is both in the settings and saved on the page. Only the first is used.", name=name),
        Message("Rename the one in the settings."),
    )
