"""Poll: read a feed or sitemap, queue what is new or changed, and set the next poll."""

import logging
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import Connection

from ringkas.messages import Message
from scraper.failures import FetchError
from scraper.identity import site_of
from scraper.listings.feeds import read_listing
from scraper.listings.items import Item, Listing
from storage.database.connection import now
from storage.ingestion import feeds
from storage.ingestion.feeds import Feed
from storage.queue import jobs, sites
from storage.queue.claims import Claim
from storage.queue.jobs import Job, JobFailure, Kind
from workers.context import Context
from workers.display.logs import event
from workers.ingestion import pace
from workers.ingestion.discovery import discover
from workers.ingestion.retries import feed_failure
from workers.ingestion.visits import visiting

BUNDLE = 20
_MAX_DEPTH = 3  # of sitemap indexes
_TELLING_ITEMS = 5  # fewer show no pattern


def work(context: Context, claim: Claim) -> None:
    limits = context.settings.fetch
    with context.database.read() as connection:
        known = feeds.load(connection, [job.subject for job in claim.jobs])

    def request(job: Job) -> Listing:
        feed = known[job.subject]
        return read_listing(
            context.client, context.sources[feed.source], feed.url, feed.etag, feed.last_modified
        )

    def failure_of(error: FetchError, job: Job, took: float) -> JobFailure:
        return feed_failure(error, job.failures, limits.retry_seconds, took, limits.max_poll_seconds)

    source_names = {feed.id: feed.source for feed in known.values()}
    with visiting(context, claim, source_names, request, failure_of) as (connection, visit):
        for job, listing in visit.answers.items():
            feed = _take_in(context, connection, known[job.subject], listing)
            feeds.save(connection, feed)
            jobs.repeat(connection, job, now() + timedelta(seconds=feed.interval_seconds or 0))
            if job.failures > 1:  # the site is back, so its pages need not wait out their backoff
                jobs.make_due(connection, Kind.FETCH, claim.site)


def give_up(connection: Connection, parked: Sequence[Job]) -> None:
    """A feed is never parked. It is polled again in an hour."""
    for job in parked:
        later = now() + timedelta(hours=1)
        jobs.fail(
            connection,
            job,
            JobFailure("crash", Message("reading it crashed the worker"), later, parked=False),
        )


def _take_in(context: Context, connection: Connection, feed: Feed, listing: Listing) -> Feed:
    """Store what the listing shows, and return the feed's new state."""
    source, moment = context.sources[feed.source], now()
    listing = replace(listing, items=_with_real_modification_times(listing.items))
    before = feed.seen or {}
    versions = {item.keys[0]: _version(item) for item in listing.items}
    new = [item for item in listing.items if item.keys[0] not in before]
    changed = [
        item for item in listing.items if before.get(item.keys[0]) not in {None, versions[item.keys[0]]}
    ]
    added = discover(connection, source, new, changed)
    if added:  # links can lead to any number of hosts, so keep the table of sites small
        sites.forget_idle(connection)
    if listing.children and feed.depth < _MAX_DEPTH:
        feeds.set_children(connection, feed, {url: site_of(url, source) for url in listing.children})
    event("polled", logging.INFO if added else logging.DEBUG, source=feed.source, feed=feed.url, new=added)

    if not listing.unchanged:
        feed = replace(
            feed, etag=listing.etag, last_modified=listing.last_modified, unusable=listing.unusable
        )
    times = [item.published_at for item in listing.items if item.published_at]
    if new:
        feed = replace(feed, newest_item_at=max(times, default=moment))
    if len(before) >= _TELLING_ITEMS and len(new) == len(listing.items) >= _TELLING_ITEMS:
        feed = replace(feed, overflowed_at=moment)
        event("feed overflowed", logging.WARNING, source=feed.source, feed=feed.url)

    seen = versions or before
    elapsed = (moment - feed.read_at).total_seconds() if feed.read_at else None
    stale = bool(feed.newest_item_at and moment - feed.newest_item_at > pace.STALE)
    turnover = pace.turnover(len(seen), len(new), elapsed, times)
    interval = pace.next_interval(feed.interval_seconds, turnover, len(seen), stale, context.settings.fetch)
    return replace(feed, seen=seen, read_at=moment, interval_seconds=interval)


def _with_real_modification_times(items: tuple[Item, ...]) -> tuple[Item, ...]:
    """Some sites stamp every item with the time of the request. Each poll would then fetch them all."""
    stamp, count = next(iter(Counter(item.modified_at for item in items).most_common(1)), (None, 0))
    if stamp is None or count < max(_TELLING_ITEMS, len(items) / 2):
        return items
    return tuple(replace(item, modified_at=None) if item.modified_at == stamp else item for item in items)


def _version(item: Item) -> str:
    stated = f"{item.title}\n{item.day}\n{item.modified_at.timestamp() if item.modified_at else ''}"
    return f"{zlib.crc32(stated.encode()):x}"
