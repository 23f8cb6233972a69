"""Whether items scrolled off a feed between two polls, unseen."""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import pairwise, takewhile

from scraper.listings.items import Item
from scraper.listings.sitemaps import series_of
from storage.ingestion.feeds import Feed
from workers.ingestion.pace import STALE

Gap = tuple[datetime, datetime | None]  # a listing without times does not say where it ends

MIN_ITEMS = 5  # a shorter listing shows no pattern
_MOST_PINNED = 3
_LONG_PAUSE = 5  # times the usual time between two items


def newest_first(items: Sequence[Item]) -> list[Item]:
    """The listing's own order, reversed if it mostly runs from old to new. Pinned items keep their place."""
    times = [item.published_at for item in items if item.published_at]
    rising = sum((later > earlier) - (later < earlier) for earlier, later in pairwise(times))
    return list(items[::-1] if rising > 0 else items)


def find_gap(feed: Feed, items: Sequence[Item], days_missed: bool = False) -> Gap | None:
    """The period that the feed may have skipped. `feed` is as last polled; `items` are newest first.

    `days_missed` is for a dated index, whose page for today says nothing of the days since its last poll.
    """
    if not feed.read_at:
        return None
    before = list(feed.seen or ())
    known = set(before)
    new = [item for item in items if item.keys[0] not in known]
    start = max(min(feed.newest_item_at or feed.read_at, feed.read_at), feed.read_at - STALE)
    later = [item for item in new if not item.published_at or item.published_at >= start]
    if days_missed:
        return start, later[-1].published_at if later else None
    pinned = list(takewhile(lambda item: item.published_at and item.keys[0] in known, items))
    moving = len(items) - len(pinned) if len(new) >= MIN_ITEMS else len(items)
    if 2 * len(new) < moving or max(len(before), len(items)) < MIN_ITEMS:
        return None
    if not later or 2 * len(later) < len(new):  # a list of popular articles changes without advancing
        return None
    if before and (
        known <= {item.keys[0] for item in items} or _overlaps(before, known, items, later, start)
    ):
        return None
    return start, later[-1].published_at


def find_rotation_gap(before: Sequence[Feed], urls: Collection[str]) -> Gap | None:
    """The period skipped by a sitemap index that has moved on from the sitemap where news last appeared.

    `before` are the sitemaps that were followed so far, and `urls` those to follow now.
    """
    continued = set(map(series_of, set(urls) - {feed.url for feed in before}))
    dated = sorted((feed.newest_item_at, feed.url) for feed in before if feed.newest_item_at)
    latest = {series_of(url): (time, url) for time, url in dated}
    starts = [time for series, (time, url) in latest.items() if series in continued and url not in urls]
    return (min(starts), None) if starts else None


def _overlaps(
    before: Sequence[str], known: Collection[str], items: Sequence[Item], new: Sequence[Item], start: datetime
) -> bool:
    """Whether the new items lead straight down to the top of the earlier listing."""
    end = items.index(new[-1])
    pinned = {item.keys[0] for item in items[:end]}
    below = {item.keys[0]: item for item in items[end:] if item.keys[0] in known}
    # The first few may have been pinned then, and be gone now.
    top = [key for key in before if key not in pinned][: 2 * _MOST_PINNED + 1]
    kept = [below[key] for key in top if key in below]
    if len(kept) > _MOST_PINNED:
        return True
    if not kept or kept[0].keys[0] != top[0]:
        return False
    # So few shared items may be pinned ones, sorted in by date. A long pause after them shows that.
    oldest, newest = new[-1].published_at, max(filter(None, (one.published_at for one in new)), default=None)
    if not (oldest and newest):
        return True
    return (oldest - (kept[0].published_at or start)) * len(new) < (newest - oldest) * _LONG_PAUSE
