"""The cases of `benchmarks.queries` on names and tone: filters, counts, and what their pages read."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from sqlalchemy import Connection

from storage.filters import Filters
from storage.names.counts import count_regions, count_speakers
from storage.names.directory import list_names
from storage.names.entities import named
from storage.names.profile import load_profile, with_recent_days
from storage.search.counts import NAME_GROUPS, count, count_by
from storage.search.hits import search

Case = tuple[str, str, Callable[[Connection], object]]  # its kind, its name, and the call

TARGETS = {"filters by name": 200, "counts by name": 200, "pages of names": 200}
# From the commonest of all to one that few articles have.
ENTITIES = (
    "Jakarta",
    "Indonesia",
    "Joko Widodo",
    "KPK",
    "Polri",
    "Surabaya",
    "Pertamina",
    "PSSI",
    "Honda",
    "PLN",
)
FILTERS: tuple[dict[str, Any], ...] = (
    *({"entities": (name,)} for name in ENTITIES[:7:2]),
    {"entities": ("Indonesia",), "about": True},
    {"entities": ("Jakarta",), "topics": ("ekonomi",), "since": "30d"},
    {"query": "Pertamina", "about": True},
    {"query": "Pertamina", "passing": True},
    {"query": "entity:KPK -place:Jakarta -topic:olahraga"},
    {"query": "title:Pertamina"},
    {"speakers": ("Joko Widodo",)},
    {"places": ("Jabar",)},
    {"places": ("Kota Surabaya",), "not_sources": ("tribun",)},
    {"not_topics": ("olahraga",), "since": "7d"},
    {"tones": ("negative",)},
    {"tones": ("negative",), "entities": ("Indonesia",)},
    {"tones": ("positive",), "query": "Pertamina", "since": "365d"},
)


def cases() -> Iterator[Case]:
    for fields in FILTERS:
        filters, name = Filters(**fields), " ".join(f"{key}={value}" for key, value in fields.items())
        yield "filters by name", name, partial(search, filters=filters)
        yield "filters by name", f"{name} counted", partial(count, filters=filters)
        for by in "day", "tone", *NAME_GROUPS[:3]:
            yield "counts by name", f"{name} by {by}", partial(count_by, filters=filters, by=by)
    for by in "tone", *NAME_GROUPS:
        yield "counts by name", f"all by {by}", partial(count_by, filters=Filters(), by=by)
    for entity in ENTITIES:
        for since in None, "7d", "365d":
            yield "pages of names", f"{entity} {since or ''}", partial(_entity_page, name=entity, since=since)
    yield "pages of names", "the list", _list_page
    yield "pages of names", "finding", partial(list_names, filters=Filters(), find="budi")


def _entity_page(connection: Connection, name: str, since: str | None) -> None:
    name_id = min(named(connection, name))
    filters = with_recent_days(connection, name_id, Filters(since=since))
    entity = load_profile(connection, name_id, filters).entity
    search(connection, filters.narrowed("entities", entity.reference), limit=5)


def _list_page(connection: Connection) -> None:
    for counting in list_names, count_speakers, count_regions:
        counting(connection, Filters(since="7d"))
