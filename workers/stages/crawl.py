"""Crawl: read the next index page or sitemap of a backfill, and queue the articles of its period."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from ringkas.messages import Message
from scraper.failures import FetchError
from scraper.listings.feeds import read_listing
from scraper.listings.indexes import read_index
from scraper.listings.items import Item, Listing
from scraper.sources import Source
from storage.archive import articles
from storage.database.connection import now
from storage.ingestion import backfill_items, backfills
from storage.ingestion.backfills import Backfill, Crawl, State
from storage.queue import jobs
from storage.queue.claims import Claim
from storage.queue.jobs import Job, JobFailure
from workers.backfill import steps
from workers.backfill.gaps import settle_gap
from workers.context import Context
from workers.display.logs import redact
from workers.ingestion.discovery import discover_past
from workers.ingestion.intake import holds, store_in_chunks
from workers.ingestion.retries import crawl_failure
from workers.ingestion.visits import visiting

BUNDLE = 20
_MAX_DEPTH = 3  # of sitemap indexes


def work(context: Context, claim: Claim) -> None:
    with context.database.read() as connection:
        crawls = backfills.load_crawls(connection, [job.subject for job in claim.jobs])
        owners = {one.id: backfills.load(connection, one.backfill_id) for one in crawls.values()}

    def request(job: Job) -> Listing:
        backfill = owners[job.subject]
        return _read(context, context.sources[backfill.source], backfill, crawls[job.subject])

    def failure_of(error: FetchError, job: Job, took: float) -> JobFailure:
        patient = owners[job.subject].feed is not None  # nobody waits at a terminal for a gap
        return crawl_failure(error, job.failures, context.settings.fetch.retry_seconds, patient)

    source_names = {crawl_id: backfill.source for crawl_id, backfill in owners.items()}
    with visiting(context, claim, source_names, request, failure_of) as (connection, visit):
        for job, failure in visit.failures.items():
            if failure.parked:
                backfill = owners[job.subject]
                skipped = steps.skip(backfill, crawls[job.subject], failure.cause, redact(failure.detail))
                _advance(connection, context.sources.get(backfill.source), job, skipped)
    for job, listing in visit.answers.items():
        _take_in(context, claim, job, owners[job.subject], crawls[job.subject], listing)


def give_up(connection: Connection, parked: Sequence[Job]) -> None:
    """The page is skipped, and the backfill reports it."""
    crawls = backfills.load_crawls(connection, [job.subject for job in parked])
    for job in parked:
        crawl = crawls[job.subject]
        problem = Message("reading {url} crashed the worker", url=redact(crawl.url))
        skipped = steps.skip(backfills.load(connection, crawl.backfill_id), crawl, "crash", problem)
        _advance(connection, None, job, skipped)


def _read(context: Context, source: Source, backfill: Backfill, crawl: Crawl) -> Listing:
    if crawl.day is None:
        return read_listing(context.client, source, crawl.url, period=(backfill.first_day, backfill.last_day))
    try:
        listing = read_index(context.client, source, crawl.url, crawl.day, crawl.page)
    except FetchError as error:
        if error.cause == "gone" and steps.may_be_empty(backfill, crawl):
            return Listing()
        raise
    steps.check_index_page(backfill, crawl, listing.items)
    return listing


def _take_in(
    context: Context, claim: Claim, job: Job, backfill: Backfill, crawl: Crawl, listing: Listing
) -> None:
    source = context.sources[backfill.source]
    with context.database.read() as connection:
        times = articles.publication_times(connection, steps.keys_to_date(backfill, listing.items))
    step = steps.after_index_page if crawl.day else steps.after_sitemap
    wanted, advanced = step(backfill, crawl, listing, times)

    def store(connection: Connection, items: Sequence[Item]) -> int:
        if not backfill.feed:
            backfill_items.add(connection, backfill.id, {item.keys[0]: item.day for item in items})
        # What a gap hid is news like any other, and raises alerts if it is recent enough.
        origin = "feed" if backfill.feed else "backfill"
        return discover_past(connection, source, items, origin, backfill.priority)

    if store_in_chunks(context, claim, job, wanted, store) is None:
        return
    with context.database.write() as connection:
        if holds(connection, claim, job):
            if listing.children and crawl.depth < _MAX_DEPTH:
                children = steps.sitemap_crawls(source, listing.children, crawl.depth + 1)
                backfills.add_crawls(connection, backfill, children)
            _advance(connection, source, job, advanced)


def _advance(connection: Connection, source: Source | None, job: Job, crawl: Crawl) -> None:
    backfills.save_crawl(connection, crawl)
    if not crawl.done:
        jobs.repeat(connection, job, now())
        return
    jobs.finish(connection, [job])
    if not backfills.is_crawling(connection, crawl.backfill_id):
        backfill = backfills.load(connection, crawl.backfill_id)
        if backfill.feed:
            settle_gap(connection, source, backfill)
        else:
            backfills.save(connection, replace(backfill, state=State.LISTED))
