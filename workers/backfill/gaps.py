"""Fills the gap that a feed's overflow left: from sitemaps, and from index pages if those fall short."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from sqlalchemy import Connection

from ringkas.messages import Message
from scraper.listings.sitemaps import series_of
from scraper.sources import Source
from scraper.urls import bare_host, redacted
from storage.database.connection import now
from storage.ingestion import backfills
from storage.ingestion.backfills import IS_GAP, Backfill, Crawl, State
from workers.backfill.steps import index_crawls, sitemap_crawls
from workers.display.logs import event
from workers.ingestion.routes import archives

_FULL_SITEMAP = 50  # one this long may have been cut short, while a shorter one is a quiet section's
# Many sitemaps are rebuilt only now and then, so one that lags is read again, after ever longer waits.
_FIRST_WAIT, _LONGEST_LAG = timedelta(minutes=10), timedelta(hours=5)


def open_gap(
    connection: Connection, source: Source, feed_url: str, start: datetime, end: datetime | None
) -> None:
    event("feed overflowed", logging.WARNING, source=source.name, feed=feed_url, since=start, until=end)
    gap, moment = _unread_gap(connection, source, feed_url), now()
    if gap:  # after downtime all of a site's feeds overflow, and one crawl serves them all
        start, end = min(start, gap.gap_start or start), end and gap.gap_end and max(end, gap.gap_end)
    zone = source.zone_of(bare_host(urlsplit(feed_url)))
    opened = Backfill(
        source=source.name,
        first_day=start.astimezone(zone).date(),
        last_day=moment.astimezone(zone).date(),
        started_at=moment,
        feed=feed_url,
        gap_start=start,
        gap_end=end,
    )
    _fill(connection, source, replace(opened, id=gap.id) if gap else backfills.add(connection, opened))


def refill_gaps(connection: Connection, source: Source) -> None:
    """Try the source's unfilled gaps again."""
    for gap in backfills.find(connection, source=source.name, state=State.UNFILLED):
        _fill(connection, source, gap)


def settle_gap(connection: Connection, source: Source | None, gap: Backfill) -> None:
    """Once its crawls are done: close the gap, or go on from its sitemaps to its indexes."""
    crawls = backfills.crawls_of(connection, gap.id)
    if indexes := [crawl for crawl in crawls if crawl.day]:
        reason = _shortfall(indexes, [crawl for crawl in indexes if not crawl.reached])
    else:
        reason = _shortfall(crawls, _short_sitemaps(crawls)) if crawls else _no_archive()
        if lags := not reason and not any(crawl.up_to_date for crawl in crawls):
            reason = Message("{url} lists nothing as new as the end of the gap", url=redacted(crawls[0].url))
        if reason and source and (templates := archives(source, gap.feed or "")[1]):
            backfills.add_crawls(connection, gap, index_crawls(source, templates, gap))
            return
        if lags and source and (age := now() - gap.started_at) < _LONGEST_LAG:
            _fill(connection, source, gap, now() + max(age, _FIRST_WAIT))
            return
    backfills.remove_crawls(connection, gap.id)
    state = State.UNFILLED if reason else State.FILLED
    backfills.save(connection, replace(gap, state=state, reason=reason))
    event(f"gap {state}", logging.WARNING if reason else logging.INFO, gap=gap.id, detail=reason)


def _unread_gap(connection: Connection, source: Source, feed_url: str) -> Backfill | None:
    """A gap with the same archives, of which nothing has been read yet."""
    for gap in backfills.find(connection, IS_GAP, source=source.name, state=State.LISTING):
        if archives(source, gap.feed or "") == archives(source, feed_url) and not any(
            crawl.done or crawl.listed for crawl in backfills.crawls_of(connection, gap.id)
        ):
            return gap
    return None


def _fill(connection: Connection, source: Source, gap: Backfill, due_at: datetime | None = None) -> None:
    gap = replace(gap, state=State.LISTING, reason=None)
    backfills.save(connection, gap)
    backfills.remove_crawls(connection, gap.id)
    if sitemaps := archives(source, gap.feed or "")[0]:
        backfills.add_crawls(connection, gap, sitemap_crawls(source, sitemaps), due_at)
    else:
        settle_gap(connection, source, gap)


def _short_sitemaps(crawls: Sequence[Crawl]) -> list[Crawl]:
    """Those that may lack the start of the gap."""
    if not any(crawl.reached for crawl in crawls):
        return list(crawls)
    series = defaultdict(list)
    for crawl in crawls:
        series[series_of(crawl.url)].append(crawl)
    return [
        group[0]
        for group in series.values()
        if any(one.undated > one.listed / 2 for one in group)
        or (not any(one.reached for one in group) and any(one.listed >= _FULL_SITEMAP for one in group))
    ]


def _shortfall(crawls: Sequence[Crawl], short: Sequence[Crawl]) -> str | None:
    if problems := [crawl.problem for crawl in crawls if crawl.problem]:
        return problems[0]
    return (
        Message("{url} does not show that it goes back that far", url=redacted(short[0].url))
        if short
        else None
    )


def _no_archive() -> str:
    return Message("the source has no sitemap or index for this feed")
