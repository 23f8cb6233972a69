"""How much each kind of destination takes, and how fast."""

from dataclasses import dataclass
from datetime import timedelta

from workers.settings.destinations import Destination
from workers.settings.root import Settings

KEPT = timedelta(days=30)  # matches and messages


@dataclass(frozen=True, slots=True)
class ChannelLimits:
    alerts: int  # in one message
    pause: float  # seconds between two messages
    summaries: int | None = None  # of stories in one message, where its length is limited


LIMITS = {
    "webhook": ChannelLimits(alerts=100, pause=0.1),
    "email": ChannelLimits(alerts=100, pause=1),
    "telegram": ChannelLimits(alerts=20, pause=3.1, summaries=5),  # a group takes 20 messages a minute
}


def destination_named(settings: Settings, name: str) -> Destination | None:
    return next((destination for destination in settings.destinations if destination.name == name), None)


def limits_of(settings: Settings, name: str) -> ChannelLimits:
    """The tightest, if the settings no longer have the destination: it may come back as any kind."""
    destination = destination_named(settings, name)
    return LIMITS[destination.type if destination else "telegram"]
