"""How often to poll a feed so that nothing scrolls off it unseen."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from workers.settings.sources import FetchSettings

_POLLS_PER_TURNOVER = 4  # news comes in bursts, so the average pace needs a wide margin
_USUAL_ITEMS = 20
_MOST_PATIENCE = 6
_POLL_SHARE = 1 / 8
SHORTEST_CHECK, _LONGEST_CHECK = 3600, 6 * 3600
STALE = timedelta(days=7)
LISTED_LATE = timedelta(minutes=10)  # an article can reach its feed this long after its stated time


def turnover(items: int, new: int, elapsed: float | None, times: Sequence[datetime]) -> float | None:
    """Seconds until all of a feed's items are replaced: the lower estimate from its dates and new items."""
    estimates = [elapsed * items / new] if new and elapsed else []
    recent = sorted(times, reverse=True)[: max(len(times) // 2, 2)]  # a pinned old item says nothing of pace
    if len(recent) > 1 and recent[0] > recent[-1]:
        estimates.append((recent[0] - recent[-1]).total_seconds() * items / (len(recent) - 1))
    return min(estimates, default=None)


def fair_interval(feeds: int, delay: float) -> float:
    """The interval at which a site's feeds leave most of its requests to the articles."""
    return feeds * delay / _POLL_SHARE


def standby_interval(turnover: float | None, fair: float) -> float:
    """A standby sitemap is checked rarely, but if possible before its items are replaced."""
    paced = turnover / 2 if turnover else _LONGEST_CHECK
    return max(min(paced, _LONGEST_CHECK), SHORTEST_CHECK, fair)


def next_interval(
    previous: float | None,
    turnover: float | None,
    items: int,
    stale: bool,
    settings: FetchSettings,
    fair: float = 0,
) -> float:
    """Shorten the interval at once, and lengthen it by at most half. Long or stale feeds may wait longer.

    So may the many feeds of one site, up to their `fair` interval, as long as they do not overflow.
    """
    patience = _MOST_PATIENCE if stale else min(max(items / _USUAL_ITEMS, 1), _MOST_PATIENCE)
    ceiling = max(settings.max_poll_seconds * patience, fair)
    paced = turnover / _POLLS_PER_TURNOVER if turnover else None
    lengthened = previous and max(previous * 1.5, fair)
    interval = min(filter(None, (paced, lengthened)), default=max(settings.min_poll_seconds, fair))
    return min(max(interval, settings.min_poll_seconds), ceiling)
