"""Size and rate limits for each type of destination."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from workers.settings.destinations import Destination
from workers.settings.root import Settings

KEPT = timedelta(days=30)  # how long matches and deliveries stay on record
_BYTES_PER_LINK = 20  # besides its address: its kind, position and length


@dataclass(frozen=True, slots=True)
class ChannelLimits:
    alerts: int  # in one message
    pause: float  # seconds between two messages
    file_bytes: int  # of the files in one message
    # The rest are also for one message. None means that there is no limit.
    files: int | None = None
    summaries: int | None = None
    link_bytes: int | None = None

    def holds_links(self, urls: Iterable[str | None]) -> bool:
        size = sum(len(url.encode()) + _BYTES_PER_LINK for url in urls if url)
        return self.link_bytes is None or size <= self.link_bytes


LIMITS = {
    "webhook": ChannelLimits(alerts=100, pause=0.1, file_bytes=50_000_000),
    # Common mail services take 25 MB, and encoding makes a file a third larger.
    "email": ChannelLimits(alerts=100, pause=1, file_bytes=18_000_000),
    # A group accepts 20 messages a minute. The limit on a message's entities, which are its links and
    # formatting, is about 9,500 bytes: https://github.com/tdlib/telegram-bot-api/issues/165
    "telegram": ChannelLimits(
        alerts=20, pause=3.1, file_bytes=50_000_000, files=1, summaries=5, link_bytes=8000
    ),
}


def destination_named(settings: Settings, name: str) -> Destination | None:
    return next((destination for destination in settings.destinations if destination.name == name), None)


def limits_of(settings: Settings, name: str) -> ChannelLimits:
    """A destination that was removed from the settings gets the strictest limits, as it may return."""
    destination = destination_named(settings, name)
    return LIMITS[destination.type if destination else "telegram"]
