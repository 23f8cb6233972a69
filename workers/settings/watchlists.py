"""`[[watchlists]]` and `[[destinations]]`."""

from workers.settings.base import Section


class WatchlistSettings(Section):
    name: str


class DestinationSettings(Section):
    name: str
