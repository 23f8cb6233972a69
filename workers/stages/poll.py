"""Poll: read a feed or sitemap, queue what is new or changed, notice a gap, and set the next poll."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import Connection

from ringkas.messages import Message
from scraper.failures import FetchError
from scraper.identity import site_of
from scraper.listings.feeds import read_listing
from scraper.listings.indexes import misses_days
from scraper.listings.items import Listing
from scraper.sources import Source
from storage.database.connection import now
from storage.ingestion import feeds
from storage.ingestion.feeds import Feed
from storage.queue import jobs, sites
from storage.queue.claims import Claim
from storage.queue.jobs import Job, JobFailure, Kind, Priority
from workers.backfill.gaps import open_gap
from workers.context import Context
from workers.display.logs import event
from workers.ingestion import pace, standby
from workers.ingestion.discovery import discover
from workers.ingestion.edits import version_of, with_real_modification_times
from workers.ingestion.intake import holds, store_in_chunks
from workers.ingestion.overflow import find_gap, find_rotation_gap, newest_first
from workers.ingestion.retries import feed_failure
from workers.ingestion.routes import archives
from workers.ingestion.visits import visiting

BUNDLE = 20
_MAX_DEPTH = 3  # of sitemap indexes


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
        longest = pace.SHORTEST_CHECK if claim.priority is feeds.STANDBY else limits.max_poll_seconds
        return feed_failure(error, job.failures, limits.retry_seconds, took, longest)

    source_names = {feed.id: feed.source for feed in known.values()}
    with visiting(context, claim, source_names, request, failure_of) as (connection, visit):
        for job in visit.failures:
            feed = known[job.subject]
            if source := context.sources.get(feed.source):
                feeds.set_priority(connection, feed, standby.role_of(connection, context, feed).priority)
                if feed.url in source.feeds:
                    _call_stand_ins(connection, source, feed)
                    feeds.save(connection, replace(feed, etag=None, last_modified=None))
    for job, listing in visit.answers.items():
        _take_in(context, claim, job, known[job.subject], listing)


def give_up(connection: Connection, parked: Sequence[Job]) -> None:
    """A feed is never parked. It is polled again in an hour."""
    for job in parked:
        later = now() + timedelta(hours=1)
        jobs.fail(
            connection,
            job,
            JobFailure("crash", Message("reading it crashed the worker"), later, parked=False),
        )


def _take_in(context: Context, claim: Claim, job: Job, feed: Feed, listing: Listing) -> None:
    """Store what the listing shows, and then the feed's new state."""
    source, before = context.sources[feed.source], feed.seen or {}
    items = newest_first(with_real_modification_times(listing.items))
    versions = {item.keys[0]: version_of(item) for item in items}
    unseen = [item for item in items if before.get(item.keys[0]) != versions[item.keys[0]]]
    with context.database.read() as connection:
        role = standby.role_of(connection, context, feed)
        lists_more = standby.lists_more(connection, feed, role, unseen)
        if listing.children:
            gap = find_rotation_gap(feeds.children_of(connection, feed), listing.children)
        else:
            gap = find_gap(feed, items, misses_days(source, feed.url, feed.read_at))
    priority = feeds.SUPPLEMENT if lists_more else role.priority
    backlog = max(priority, Priority.ARCHIVE)
    added = store_in_chunks(
        context,
        claim,
        job,
        unseen,
        lambda connection, some: discover(connection, source, some, before, backlog),
    )
    if added is None:
        return
    with context.database.write() as connection:
        if not holds(connection, claim, job):
            return
        if gap and priority is not feeds.STANDBY:
            open_gap(connection, source, feed.url, *gap)
        if added:  # links can lead to any number of hosts, so keep the table of sites small
            sites.forget_idle(connection)
        feeds.set_priority(connection, feed, priority)
        fair_interval = pace.fair_interval(
            feeds.count_at(connection, feed.site, priority), source.delay_seconds
        )
        feed = _after_poll(context, feed, listing, versions, fair_interval, priority)
        feeds.save(connection, feed)
        if lists_more:
            feeds.mark_listing_more(connection, feed)
        if listing.children and feed.depth < _MAX_DEPTH:
            _set_children(connection, source, feed, listing.children, priority)
        elif feed.url in source.feeds and (feed.seen or not listing.unchanged):  # so not a sitemap index
            if standby.is_useless(context, feed):
                _call_stand_ins(connection, source, feed)
            else:
                _set_children(connection, source, feed, ())
        jobs.repeat(connection, job, now() + timedelta(seconds=feed.interval_seconds or 0))
        if job.failures > 1:  # the site is back, so its pages need not wait out their backoff
            jobs.make_due(connection, Kind.FETCH, claim.site)
            jobs.make_due(connection, Kind.CRAWL, claim.site)
    event("polled", logging.INFO if added else logging.DEBUG, source=feed.source, feed=feed.url, new=added)


def _after_poll(
    context: Context,
    feed: Feed,
    listing: Listing,
    versions: dict[str, str],
    fair_interval: float,
    priority: Priority,
) -> Feed:
    moment, before = now(), feed.seen or {}
    if not listing.unchanged:
        feed = replace(
            feed, etag=listing.etag, last_modified=listing.last_modified, unusable=listing.unusable
        )
    times = [item.published_at for item in listing.items if item.published_at]
    if new := len(versions.keys() - before.keys()):
        feed = replace(feed, newest_item_at=max(times, default=moment))
    seen = versions or before
    elapsed = (moment - feed.read_at).total_seconds() if feed.read_at else None
    stale = bool(feed.newest_item_at and moment - feed.newest_item_at > pace.STALE)
    turnover = pace.turnover(len(seen), new, elapsed, times)
    if priority is feeds.STANDBY:
        interval = pace.standby_interval(turnover, fair_interval)
    else:
        interval = pace.next_interval(
            feed.interval_seconds, turnover, len(seen), stale, context.settings.fetch, fair_interval
        )
    return replace(feed, seen=seen, read_at=moment, interval_seconds=interval)


def _call_stand_ins(connection: Connection, source: Source, feed: Feed) -> None:
    """While a feed fails, its sitemaps are polled in its place, or else its indexes."""
    sitemaps, indexes = archives(source, feed.url)
    if sitemaps:
        feeds.wake(connection, source.name, sitemaps)
    elif indexes:
        _set_children(connection, source, feed, indexes)


def _set_children(
    connection: Connection,
    source: Source,
    feed: Feed,
    urls: Sequence[str],
    priority: Priority = Priority.FRESH,
) -> None:
    feeds.set_children(connection, feed, {url: site_of(url, source) for url in urls}, priority)
