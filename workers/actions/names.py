"""People, organizations and places, and what they said."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import Connection

from storage.filters import Filters, time_zone
from storage.names import counts, directory, joining, profile, speakers
from storage.names.entities import Name, load_names, named
from storage.search.resolving import sought_names
from workers.actions.transactions import reading, writing
from workers.stories.periods import newest_match

USUAL_DAYS = 7

list_names = reading(directory.list_names)
find_name = reading(directory.one_name)
names_are_pending = reading(directory.names_are_pending)
with_recent_days = reading(profile.with_recent_days)
show_entity = reading(profile.load_profile)
who_was_quoted = reading(speakers.who_was_quoted)
count_speakers = reading(counts.count_speakers)
count_regions = reading(counts.count_regions)
merge_names = writing(joining.merge_names)
separate_name = writing(joining.separate_name)


@reading
def with_latest_days(connection: Connection, filters: Filters) -> Filters:
    """Where nothing narrows the archive: the last week that has articles."""
    if filters != Filters(zone=filters.zone):
        return filters
    last = newest_match(connection, filters).astimezone(time_zone(filters.zone)).date()
    return replace(filters, since=(last - timedelta(USUAL_DAYS - 1)).isoformat(), until=last.isoformat())


@reading
def entities_named(connection: Connection, filters: Filters) -> list[Name]:
    """Those that a search asks for, or that its whole query is the name of."""
    typed = [*sought_names(filters), *filter(None, [filters.query])]
    return list(load_names(connection, set(named(connection, *typed).values())).values()) if typed else []
