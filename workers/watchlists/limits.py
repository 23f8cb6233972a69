"""Size and rate limits for each type of destination."""

from dataclasses import dataclass
from datetime import timedelta

from workers.settings.destinations import Destination
from workers.settings.root import Settings

KEPT = timedelta(days=30)  # how long matches and deliveries stay on record


@dataclass(frozen=True, slots=True)
class ChannelLimits:
    alerts: int  # in one message
    pause: float  # seconds between two messages
    summaries: int | None = None  # most story summaries in one message; None if there is no limit


LIMITS = {
    "webhook": ChannelLimits(alerts=100, pause=0.1),
    "email": ChannelLimits(alerts=100, pause=1),
    "telegram": ChannelLimits(alerts=20, pause=3.1, summaries=5),  # a group accepts 20 messages a minute
}


def destination_named(settings: Settings, name: str) -> Destination | None:
    return next((destination for destination in settings.destinations if destination.name == name), None)


def limits_of(settings: Settings, name: str) -> ChannelLimits:
    """A destination that was removed from the settings gets the strictest limits, as it may return."""
    destination = destination_named(settings, name)
    return LIMITS[destination.type if destination else "telegram"]
