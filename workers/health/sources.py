"""Problems of one source: of its feeds, and of its article pages."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ringkas.messages import Message, duration
from storage.ingestion.health import FeedState, FetchOutcome
from workers.display.logs import redact
from workers.health.problems import Problem
from workers.ingestion.pace import STALE
from workers.settings.root import Settings

_ASK = Message(
    "Ask the publisher for permission, then set the user_agent or headers that you agree on for this source."
)
_SELECTORS = Message(
    "The portal's template may have changed. See `ringkas doctor`, and set the source's `selectors`."
)
_REFUSALS = ("refused", "robots")
_LATEST_FETCHES = 10
_FAILURES_TO_BE_DOWN = 3


def source_problems(
    name: str,
    feeds: Sequence[FeedState],
    outcomes: Sequence[FetchOutcome],
    others: Iterable[Problem],
    settings: Settings,
    now: datetime,
) -> Iterator[Problem]:
    """`others` are problems of this source that were found elsewhere, and are worded like these."""
    found = [
        *_feed_problems(feeds, now),
        *_page_problems(outcomes),
        *_stoppages(feeds, outcomes, settings, now),
    ]
    if not any(problem.stopped for problem in found):
        found += _silence(feeds, outcomes, settings)
    for problem in (*found, *others):
        message = Message("{source}: {problem}.", source=name, problem=problem.message)
        yield replace(problem, message=redact(message), source=name)


def _silence(
    feeds: Sequence[FeedState], outcomes: Sequence[FetchOutcome], settings: Settings
) -> Iterator[Problem]:
    polls = [feed.read_at for feed in feeds if feed.read_at]
    if not polls:
        return
    # Feed items count as well as stored articles, which may have been pruned or stored under another source.
    news = [feed.newest_item_at for feed in feeds if feed.newest_item_at]
    news += [outcome.stored_at for outcome in outcomes[:1]]
    remedy = Message(
        "Open its feeds in a browser: they may have moved. `ringkas doctor` shows what they list."
    )
    if not news:
        yield Problem("silent", Message("its feeds answer, but have listed no article"), remedy, stopped=True)
    # Measured up to the last poll, so that a stopped pipeline does not look like a silent portal.
    elif (silence := (max(polls) - max(news)).total_seconds()) > settings.silent_hours * 3600:
        message = Message("its feeds have shown nothing new for {time}", time=duration(silence))
        yield Problem("silent", message, remedy, stopped=True)


def _stoppages(
    feeds: Sequence[FeedState], outcomes: Sequence[FetchOutcome], settings: Settings, now: datetime
) -> Iterator[Problem]:
    patience = timedelta(minutes=settings.stalled_minutes)
    rests = [feed.site_free_at - now for feed in feeds if feed.site_free_at]
    if rests and min(rests) > patience:
        rest = duration(min(rests).total_seconds())
        message = Message("its portal has asked to be left alone for another {time}", time=rest)
        remedy = Message("Polling resumes by itself. If this recurs, raise delay_seconds.")
        yield Problem("resting", message, remedy, stopped=True)
    fetched = [one for one in outcomes if one.fetched_at and now - one.fetched_at > patience]
    latest = fetched[:_LATEST_FETCHES]
    if len(latest) >= _FAILURES_TO_BE_DOWN and not any(one.analysed_at for one in latest):
        message = Message("none of its last {count} pages has been analysed", count=len(latest))
        remedy = Message("See `ringkas retry --list` and the log, then `ringkas retry`.")
        yield Problem("unanalysed", message, remedy, stopped=True)


def _feed_problems(feeds: Sequence[FeedState], now: datetime) -> Iterator[Problem]:
    failing = [feed for feed in feeds if feed.cause]
    all_down = len(failing) == len(feeds) and all(
        feed.failures >= _FAILURES_TO_BE_DOWN or feed.cause in _REFUSALS or not feed.read_at for feed in feeds
    )
    if refused := [feed for feed in failing if feed.cause in _REFUSALS]:
        message = Message("blocked at {feeds}: {detail}", feeds=_urls(refused), detail=refused[0].detail)
        yield Problem("blocked", message, _ASK, all_down)
    if broken := [feed for feed in failing if feed.cause not in _REFUSALS]:
        message = Message("cannot read {feeds}: {detail}", feeds=_urls(broken), detail=broken[0].detail)
        remedy = Message(
            "It is retried by itself. If it lasts, check the network and whether the feed has moved."
        )
        yield Problem("feed_failing", message, remedy, all_down)
    working = [feed for feed in feeds if feed.read_at and not feed.cause]
    ages = [
        (feed.read_at - feed.newest_item_at, feed) for feed in working if feed.read_at and feed.newest_item_at
    ]
    if stale := [(age, feed) for age, feed in ages if age > STALE and feed.named]:
        age, urls = duration(stale[0][0].total_seconds()), _urls([feed for _, feed in stale])
        message = Message("stale feed, whose newest item is {age} old: {feeds}", age=age, feeds=urls)
        remedy = Message("It still answers, but the publisher may have dropped it. Replace it or remove it.")
        yield Problem("stale", message, remedy)
    if linkless := [feed for feed in working if feed.unusable]:
        count = sum(feed.unusable for feed in linkless)
        message = Message("{count} item(s) link to no article in {feeds}", count=count, feeds=_urls(linkless))
        remedy = Message("Its `sitemaps` or `indexes` are read meanwhile, if the source has any.")
        yield Problem("unusable_items", message, remedy)


def _page_problems(outcomes: Sequence[FetchOutcome]) -> Iterator[Problem]:
    tried = [one for one in outcomes if one.teaser_reason != "media" and (one.extractor or one.teaser_reason)]
    latest = tried[:_LATEST_FETCHES]
    results = Counter(outcome.teaser_reason or outcome.extractor for outcome in latest)

    def half_or_more(*names: str | None) -> Message | None:
        count = sum(results[name] for name in names)
        pages = Message("{count} of its last {total} pages", count=count, total=len(latest))
        return pages if count and 2 * count >= len(latest) else None

    if pages := half_or_more(*_REFUSALS):
        by = Message("its robots.txt") if results["robots"] > results["refused"] else Message("the portal")
        message = Message(
            "blocked: {pages} were refused by {by}, so only their teasers are kept", pages=pages, by=by
        )
        yield Problem("blocked", message, _ASK)
    elif pages := half_or_more("not_an_article"):
        message = Message("no article was found in {pages}, so only their teasers are kept", pages=pages)
        yield Problem("no_article", message, _SELECTORS)
    elif pages := half_or_more("fallback"):
        message = Message(
            "the selectors no longer match {pages}, so generic extraction was used", pages=pages
        )
        yield Problem("selectors", message, _SELECTORS)
    elif pages := half_or_more(*results.keys() - {"publisher", "generic", "fallback", *_REFUSALS}):
        message = Message("{pages} could not be fetched, so only their teasers are kept", pages=pages)
        remedy = Message(
            "`ringkas retry --list` shows why. Those that failed in an outage are retried by themselves."
        )
        yield Problem("pages_failing", message, remedy)


def _urls(feeds: Sequence[FeedState]) -> str:
    first, others = feeds[0].url, len(feeds) - 1
    return Message("{url} and {count} more", url=first, count=others) if others else first
