"""Whether the pause between requests lets a source keep up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from ringkas.messages import Message, counted, duration
from storage.ingestion.health import FeedState
from storage.queue.jobs import Priority
from workers.health.problems import Problem
from workers.settings.root import Settings

_MOST_FOR_POLLS = 0.5
_REMEDY = Message(
    "Follow fewer regions or feeds, or agree on a shorter delay_seconds with the publisher. "
    "After downtime it catches up by itself."
)


def poll_shares(feeds: Sequence[FeedState], settings: Settings) -> defaultdict[str, float]:
    """The share of each site's requests that its feeds ask for."""
    delays = {one.name: one.delay_seconds for one in settings.sources if one.delay_seconds is not None}
    shares = defaultdict[str, float](float)
    for feed in feeds:
        if feed.interval_seconds and feed.priority == Priority.FRESH:  # the others use only spare requests
            shares[feed.site] += delays.get(feed.source, settings.fetch.delay_seconds) / feed.interval_seconds
    return shares


def pace_problems(
    waiting: tuple[int, datetime] | None, poll_share: float, settings: Settings, now: datetime
) -> Iterator[Problem]:
    """`waiting` is the number of the source's fresh articles that wait for their pages, and since when."""
    if waiting and (seconds := (now - waiting[1]).total_seconds()) > settings.stalled_minutes * 60:
        message = Message(
            "it is not keeping up: the pages of {articles} have waited for up to {time}",
            articles=counted(waiting[0]),
            time=duration(seconds),
        )
        yield Problem("behind", message, _REMEDY, stopped=True)
    if poll_share > _MOST_FOR_POLLS:
        message = Message(
            "polls need {percent}% of the requests that delay_seconds allows, leaving too few for articles",
            percent=round(100 * poll_share),
        )
        yield Problem("overloaded", message, _REMEDY)
