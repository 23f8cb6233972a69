"""Saving, changing and deleting the watchlists that are kept in SQL."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Connection

from ringkas.errors import InputError
from ringkas.messages import Message
from storage.queue import schedules
from storage.search.counts import count
from storage.watchlists import saved
from workers.engine.timetable import timings
from workers.settings.loading import describe
from workers.settings.root import Settings
from workers.settings.watchlists import WatchlistSettings
from workers.watchlists.definitions import MAX_SAVED, all_definitions, find_definition, missing_destinations


class StaleEditError(InputError):
    """The watchlist has changed since the editor read it."""


def version_of(definition: WatchlistSettings) -> str:
    """Differs after any edit but pausing, which the editing form leaves alone."""
    return sha256(definition.model_dump_json(exclude={"paused"}).encode()).hexdigest()[:16]


def create(connection: Connection, settings: Settings, keys: Mapping[str, Any]) -> WatchlistSettings:
    """`keys` are those of a `[[watchlists]]` entry."""
    saved.lock(connection)
    if len(saved.load_all(connection)) >= MAX_SAVED:
        raise InputError("at most {limit} watchlists can be saved; delete one first", limit=MAX_SAVED)
    return _save(connection, settings, _validate(keys), None)


def change(
    connection: Connection, settings: Settings, name: str, keys: Mapping[str, Any], version: str | None = None
) -> WatchlistSettings:
    """Replace these keys and keep the others. `version` is that of the watchlist as the editor saw it."""
    old = _lock_editable(connection, settings, name)
    if version and version != version_of(old):
        raise StaleEditError(
            "someone else changed the watchlist {name!r} meanwhile, so nothing was saved", name=name
        )
    return _save(connection, settings, _validate({**dict(old), **keys}), old)


def delete(connection: Connection, settings: Settings, name: str) -> None:
    old = _lock_editable(connection, settings, name)
    saved.remove(connection, name)
    schedules.define(connection, {}, replacing=[entry.name for entry in old.schedules()])


def _lock_editable(connection: Connection, settings: Settings, name: str) -> WatchlistSettings:
    saved.lock(connection)
    if (found := find_definition(connection, settings, name)) in settings.watchlists:
        raise InputError("the watchlist {name!r} is in the settings file; change it there", name=name)
    return found


def _validate(keys: Mapping[str, Any]) -> WatchlistSettings:
    try:
        new = WatchlistSettings.model_validate(keys)
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("name",):
            raise InputError(
                Message("a watchlist needs a name of 1 to 80 characters, with no slash")
            ) from None
        if first["loc"] == ("report_formats",):
            raise InputError(Message("choose one or more of pdf, docx, xlsx and html for reports")) from None
        cause = first.get("ctx", {}).get("error")
        raise cause if isinstance(cause, InputError) else InputError(describe(error)) from None
    # The query is always stored under `query`, so that changing either key alone has one meaning.
    filters = replace(new.filters, query=None, relevant_to=None)
    return new.model_copy(
        update={"name": new.name.strip(), "query": new.query or new.filters.query, "filters": filters}
    )


def _save(
    connection: Connection, settings: Settings, new: WatchlistSettings, old: WatchlistSettings | None
) -> WatchlistSettings:
    if not old or old.name != new.name:
        _check_name_is_free(connection, settings, new.name, old)
    _check_schedules_are_free(settings, new)
    _check_destinations(settings, new, old)
    _check_searches(connection, settings, new)
    if old and old.name != new.name:
        saved.rename(connection, old.name, new.name)
    saved.save(connection, new.name, new.model_dump_json(exclude_defaults=True))
    before = [entry.name for entry in old.schedules()] if old else []
    schedules.define(connection, timings(settings, new.schedules()), replacing=before)
    return new


def _check_name_is_free(
    connection: Connection, settings: Settings, name: str, own: WatchlistSettings | None
) -> None:
    for other in all_definitions(connection, settings):
        if other != own and other.name.casefold() == name.casefold():
            raise InputError("there is a watchlist {name!r} already; choose another name", name=other.name)


def _check_schedules_are_free(settings: Settings, new: WatchlistSettings) -> None:
    if taken := {one.name for one in settings.schedules} & {one.name for one in new.schedules()}:
        raise InputError("the settings have a schedule {name!r}; choose another name", name=min(taken))


def _check_destinations(settings: Settings, new: WatchlistSettings, old: WatchlistSettings | None) -> None:
    """One that has left the settings may be kept, since it may come back. It cannot be added."""
    for name in missing_destinations(settings, new):
        if not old or name not in old.destinations:
            raise InputError("the settings have no destination {name!r}", name=name)


def _check_searches(connection: Connection, settings: Settings, new: WatchlistSettings) -> None:
    """Run each search once, so that a faulty one is refused now and not met by a worker."""
    filters = new.filters_in(settings.timezone)
    if filters.since or filters.until:
        raise InputError(Message("a watchlist follows new articles, so it takes no since or until"))
    for query in filters.query, *new.rivals:
        count(connection, replace(filters, query=query, since="1h"))
