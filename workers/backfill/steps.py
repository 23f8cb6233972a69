"""One step of a crawl: which listed items belong to the period, and what to read next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from enum import Enum, auto

from ringkas.messages import Message
from ringkas.text.dates import WIB
from scraper.failures import FetchError
from scraper.identity import site_of
from scraper.listings.indexes import MAX_PAGES
from scraper.listings.items import Item, Listing
from scraper.parsing.times import day_in_url
from scraper.parsing.url_templates import fill_template, is_dated, is_paged
from scraper.sources import Source
from scraper.urls import redacted
from storage.database.connection import now
from storage.ingestion.backfills import Backfill, Crawl
from workers.ingestion.pace import LISTED_LATE

_DAY = timedelta(days=1)
_QUIET_SPELL = timedelta(days=7)  # a dated index that is empty for longer has ended
_UNDATED_AGE = timedelta(days=2)  # "3 jam lalu" and "kemarin" are newer than this
_NEIGHBOURS = 3
_SHORTEST_PAGE = 10
_MAX_UNDATED_PAGES = 100
_MAX_UNDATED_ITEMS = 1000
_ENDS_THE_CRAWL = {"refused", "robots", "private_address", "source_removed"}  # other days would fare alike


class _When(Enum):
    BEFORE = auto()
    WITHIN = auto()
    AFTER = auto()
    UNKNOWN = auto()


def sitemap_crawls(source: Source, urls: Iterable[str], depth: int = 0) -> list[Crawl]:
    return [Crawl(url=url, site=site_of(url, source), depth=depth) for url in urls]


def index_crawls(source: Source, templates: Iterable[str], backfill: Backfill) -> list[Crawl]:
    """An index is read from the last day back to the first."""
    return [Crawl(url=url, site=site_of(url, source), day=backfill.last_day) for url in templates]


def check_index_page(backfill: Backfill, crawl: Crawl, items: Sequence[Item]) -> None:
    """Raise FetchError if the page ought to list more. An error page sent as a success looks like the end."""
    url = redacted(fill_template(crawl.url, crawl.day or backfill.last_day, crawl.page))
    if crawl.promised and not _new_items(crawl, items):
        raise FetchError(
            "incomplete", "{url} lists nothing new, although the page before links to it", url=url
        )
    if not items and crawl.page == 1 and not may_be_empty(backfill, crawl):
        raise FetchError("not_a_feed", "{url} links to no article", url=url)


def may_be_empty(backfill: Backfill, crawl: Crawl) -> bool:
    """Whether an empty first page only means a day without articles. Inside a gap it is a failure."""
    is_later = bool(crawl.day and (end := _day_of(backfill.gap_end)) and crawl.day > end)
    return is_dated(crawl.url) and (not backfill.feed or crawl.day == backfill.last_day or is_later)


def keys_to_date(backfill: Backfill, items: Sequence[Item]) -> list[str]:
    """The items for which the time of their stored article would tell how far back the listing goes."""
    vague = [one for one in items if not _clock_time(one) and _stated_day(one) in {None, backfill.first_day}]
    return [one.keys[0] for one in vague[:_MAX_UNDATED_ITEMS]]


def after_sitemap(
    backfill: Backfill, crawl: Crawl, listing: Listing, stored_times: Mapping[str, datetime]
) -> tuple[list[Item], Crawl]:
    own_day = day_in_url(crawl.url)
    items = [replace(one, day=one.day or own_day or _stated_day(one)) for one in listing.items]
    times = [_clock_time(item) or stored_times.get(item.keys[0]) for item in items]
    places = [_when(backfill, item.day, time) for item, time in zip(items, times, strict=True)]
    for number in _edited_later(listing.items, places):
        places[number] = _When.WITHIN
    reached = any(_reaches(backfill, item.day, time) for item, time in zip(items, times, strict=True))
    up_to_date = any(_is_past_gap(backfill, item.day, time) for item, time in zip(items, times, strict=True))
    taken = {_When.WITHIN}
    # A sitemap with no dates at all is the current one if it lists the last articles before the gap.
    if not any(item.day for item in items):
        start = backfill.gap_start
        is_current = start and any(start - _DAY < time <= start for time in stored_times.values())
        if reached := bool(is_current) and len(items) <= _MAX_UNDATED_ITEMS:
            taken.add(_When.UNKNOWN)
    wanted = [item for item, place in zip(items, places, strict=True) if place in taken]
    undated = 0 if _When.UNKNOWN in taken else places.count(_When.UNKNOWN)
    return wanted, replace(
        crawl, listed=len(items), undated=undated, reached=reached, up_to_date=up_to_date, done=True
    )


def after_index_page(
    backfill: Backfill, crawl: Crawl, listing: Listing, stored_times: Mapping[str, datetime]
) -> tuple[list[Item], Crawl]:
    new = _new_items(crawl, listing.items)
    keys = [item.keys[0] for item in listing.items]
    # Some indexes link to a next page even on their last, which is seldom full.
    is_full = len(keys) >= (len(crawl.seen[0]) if crawl.seen else _SHORTEST_PAGE)
    crawl = replace(crawl, seen=[*crawl.seen[:1], keys], promised=listing.has_next and is_full)
    times = [_clock_time(item) or stored_times.get(item.keys[0]) for item in new]
    dated_page = crawl.day if is_dated(crawl.url) else None
    new = [
        replace(one, day=one.day or _day_of(time) or dated_page) for one, time in zip(new, times, strict=True)
    ]
    places = [_when(backfill, item.day, time) for item, time in zip(new, times, strict=True)]
    recent = backfill.feed or backfill.last_day >= (now() - _UNDATED_AGE).date()
    taken = {_When.WITHIN, _When.UNKNOWN} if recent else {_When.WITHIN}
    wanted = [item for item, place in zip(new, places, strict=True) if place in taken]
    left_out = 0 if recent else places.count(_When.UNKNOWN)
    crawl = replace(crawl, listed=crawl.listed + len(new), undated=crawl.undated + left_out)

    # Pinned and popular articles are old on any page, so it takes a majority to show the end of the period.
    passed = 2 * places.count(_When.BEFORE) > len(new)
    if dated_page:
        of_its_day = any(item.day == dated_page for item in new)
        reached = of_its_day and dated_page <= backfill.first_day
        known = [time for time in times if time]
        newest_first = len(known) > 1 and known[0] > known[len(known) // 2]
        ended = not of_its_day or dated_page < backfill.first_day or (passed and newest_first)
    else:
        old = [_reaches(backfill, item.day, time) for item, time in zip(new, times, strict=True)]
        reached = any(old) if crawl.page > 1 else 2 * sum(old) > len(new)
        ended = passed or not new
    crawl = replace(crawl, reached=crawl.reached or reached)
    if ended or not is_paged(crawl.url):
        return wanted, _next_day(backfill, crawl)
    limit = _MAX_UNDATED_PAGES if set(places) == {_When.UNKNOWN} else MAX_PAGES
    if crawl.page >= limit:
        problem = Message("{url} has more than {limit} pages", url=redacted(crawl.url), limit=limit)
        return wanted, skip(backfill, crawl, "too_large", problem)
    return wanted, replace(crawl, page=crawl.page + 1)


def skip(backfill: Backfill, crawl: Crawl, cause: str, problem: str) -> Crawl:
    """Record a page that cannot be read, and go on to the day before."""
    if crawl.day and crawl.day < backfill.first_day:
        return replace(crawl, done=True)
    if cause in _ENDS_THE_CRAWL:
        return replace(crawl, problem=problem, failed_days=(), done=True)
    days = [str(crawl.day), *crawl.failed_days] if is_dated(crawl.url) else []
    return _next_day(backfill, replace(crawl, problem=problem, failed_days=days))


def _edited_later(items: Sequence[Item], places: Sequence[_When]) -> list[int]:
    """The positions of items that only a later `lastmod` dates, but that stand among those of the period."""
    found = []
    for number, item in enumerate(items):
        if places[number] is _When.AFTER and not item.day:
            above = places[max(number - _NEIGHBOURS, 0) : number]
            below = places[number + 1 : number + 1 + _NEIGHBOURS]
            is_enclosed = all({_When.WITHIN, _When.BEFORE}.intersection(side) for side in (above, below))
            if is_enclosed and _When.WITHIN in (*above, *below):
                found.append(number)
    return found


def _new_items(crawl: Crawl, items: Sequence[Item]) -> list[Item]:
    """Some portals repeat their first or last page for ever, and all repeat their popular articles."""
    repeated = {key for page in crawl.seen for key in page}
    return [item for item in items if item.keys[0] not in repeated]


def _next_day(backfill: Backfill, crawl: Crawl) -> Crawl:
    """If the period's first day is empty, earlier ones tell a quiet day from the end of the archive."""
    settled = crawl.reached or crawl.problem or backfill.feed
    earliest = backfill.first_day if settled else backfill.first_day - _QUIET_SPELL
    if crawl.day and is_dated(crawl.url) and crawl.day > earliest:
        return replace(crawl, day=crawl.day - _DAY, page=1, seen=(), promised=False)
    return replace(crawl, seen=(), done=True)


def _when(backfill: Backfill, day: date | None, time: datetime | None) -> _When:
    if backfill.gap_start and time:  # a gap takes all later items too, as a pinned one can hide its end
        return _When.BEFORE if time < backfill.gap_start - LISTED_LATE else _When.WITHIN
    if day is None:
        return _When.UNKNOWN
    return (
        _When.BEFORE if day < backfill.first_day else _When.AFTER if day > backfill.last_day else _When.WITHIN
    )


def _reaches(backfill: Backfill, day: date | None, time: datetime | None) -> bool:
    """Whether an item is as old as the start of the period."""
    if backfill.gap_start:
        return time <= backfill.gap_start if time else day is not None and day < backfill.first_day
    return day is not None and day <= backfill.first_day


def _is_past_gap(backfill: Backfill, day: date | None, time: datetime | None) -> bool:
    """Whether an item is as new as the end of the gap, or newer than its start if the end is unknown."""
    start, end = backfill.gap_start, backfill.gap_end
    if start and time:
        return time >= end if end else time > start
    return day is not None and day >= (_day_of(end) or backfill.first_day)


def _clock_time(item: Item) -> datetime | None:
    """The item's time, unless it is midnight, which is how a date without a time is read."""
    time = item.published_at or item.modified_at
    return time if time and time.time() != datetime.min.time() else None


def _stated_day(item: Item) -> date | None:
    if item.day or not item.modified_at:
        return item.day
    return _day_of(_clock_time(item)) or item.modified_at.date()


def _day_of(time: datetime | None) -> date | None:
    return time.astimezone(WIB).date() if time else None
