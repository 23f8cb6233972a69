"""What is wrong, in plain words and with what to do about it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from storage.ingestion.health import Backlog, FailureCount, FeedState, FetchOutcome
from storage.queue.jobs import Kind
from storage.queue.runs import Run
from workers.display.logs import redact
from workers.ingestion.pace import STALE
from workers.settings.root import Settings

_START = "Start `ringkas run`, or check that `ringkas scheduler`, `ringkas worker` and Redis are running."
_ASK = (
    "Ask the publisher for permission, then set the user_agent or headers that you agree on for this source."
)
_SELECTORS = "The portal's template may have changed. See `ringkas doctor`, and set the source's `selectors`."
_REFUSALS = ("refused", "robots")
_LATEST_FETCHES = 10
_FAILURES_TO_BE_DOWN = 3


@dataclass(frozen=True, slots=True)
class Problem:
    """`stopped` means that news is not coming in, which is what `status --check` fails on."""

    code: str
    message: str
    remedy: str
    stopped: bool = False
    source: str | None = None


def in_words(seconds: float) -> str:
    for unit, length in ("day", 86_400), ("hour", 3600), ("minute", 60):
        if seconds >= 2 * length:
            return f"{seconds // length:,.0f} {unit}s"
    return f"{seconds:.0f} s"


def pipeline_problems(
    feeds: Sequence[FeedState], backlog: Sequence[Backlog], settings: Settings, now: datetime
) -> Iterator[Problem]:
    patience = settings.stalled_minutes * 60
    if not any(feed.read_at or feed.failures for feed in feeds):
        if settings.sources:
            yield Problem("not_started", "No feed has been polled yet.", _START, stopped=True)
    else:
        # A busy site delays its polls too, but then it was visited a moment ago.
        waits = (
            now - max(feed.due_at, feed.site_free_at) for feed in feeds if feed.due_at and feed.site_free_at
        )
        if (late := max(waits, default=timedelta()).total_seconds()) > patience:
            message = f"Ingestion has stopped: a poll has been overdue for {in_words(late)}."
            yield Problem("stalled", message, _START, stopped=True)
    for waiting in backlog:
        if waiting.kind == Kind.ANALYSE and waiting.oldest_fresh_seconds > patience:
            message = (
                f"Analysis has stopped: an article has waited for {in_words(waiting.oldest_fresh_seconds)}."
            )
            yield Problem(
                "analysis_stalled", message, f"{_START} One must serve the analysis queue.", stopped=True
            )


def work_problems(failures: Sequence[FailureCount], runs: Sequence[Run]) -> Iterator[Problem]:
    for failure in failures:
        if failure.cause == "model":
            remedy = "Put the file back, or change `topic_model` in the settings and restart."
            yield Problem("model", f"Analysis has stopped: {failure.example}", remedy, stopped=True)
        if failure.parked and (failure.kind != Kind.FETCH or failure.cause == "crash"):
            message = (
                f"{failure.parked:,} {failure.kind} job(s) are parked ({failure.cause}): {failure.example}"
            )
            listing = "watchlists" if failure.kind == Kind.DELIVER else "retry --list"
            yield Problem(
                "parked", message, f"`ringkas {listing}` shows them, and `ringkas retry` revives them."
            )
    for run in runs:
        if run.state == "failed":
            message = f"The last run of the schedule {run.schedule} failed: {run.outcome}"
            yield Problem("run_failed", message, "Mend the cause; it runs again at its next time.")


def source_problems(
    name: str, feeds: Sequence[FeedState], outcomes: Sequence[FetchOutcome], settings: Settings, now: datetime
) -> Iterator[Problem]:
    found = [
        *_feed_problems(feeds, now),
        *_page_problems(outcomes),
        *_stoppages(feeds, outcomes, settings, now),
    ]
    read = [feed.read_at for feed in feeds if feed.read_at]
    if read and not any(stopped for *_, stopped in found):
        # Measured up to the last poll, so that a stopped pipeline is not blamed on the portal.
        # Its feeds count too: another source may have stored their items first, or pruning taken them.
        news = [feed.newest_item_at for feed in feeds if feed.newest_item_at]
        news += [outcome.stored_at for outcome in outcomes[:1]]
        silence = (max(read) - max(news)).total_seconds() if news else None
        remedy = "Open its feeds in a browser: they may have moved. `ringkas doctor` shows what they list."
        if silence is None:
            found.append(("silent", "its feeds answer, but have listed no article", remedy, True))
        elif silence > settings.silent_hours * 3600:
            found.append(
                ("silent", f"its feeds have shown nothing new for {in_words(silence)}", remedy, True)
            )
    for code, message, remedy, stopped in found:
        yield Problem(code, redact(f"{name}: {message}."), remedy, stopped, name)


_Finding = tuple[str, str, str, bool]


def _stoppages(
    feeds: Sequence[FeedState], outcomes: Sequence[FetchOutcome], settings: Settings, now: datetime
) -> Iterator[_Finding]:
    patience = timedelta(minutes=settings.stalled_minutes)
    rests = [feed.site_free_at - now for feed in feeds if feed.site_free_at]
    if rests and min(rests) > patience:
        message = f"its portal has asked to be left alone for another {in_words(min(rests).total_seconds())}"
        yield "resting", message, "Polling resumes by itself. If this recurs, raise delay_seconds.", True
    fetched = [one for one in outcomes if one.fetched_at and now - one.fetched_at > patience]
    latest = fetched[:_LATEST_FETCHES]
    if len(latest) >= _FAILURES_TO_BE_DOWN and not any(one.analysed_at for one in latest):
        message = f"none of its last {len(latest)} pages has been analysed"
        yield "unanalysed", message, "See `ringkas retry --list` and the log, then `ringkas retry`.", True


def _feed_problems(feeds: Sequence[FeedState], now: datetime) -> Iterator[_Finding]:
    failing = [feed for feed in feeds if feed.cause]
    lasting = [
        feed
        for feed in failing
        if feed.failures >= _FAILURES_TO_BE_DOWN or feed.cause in _REFUSALS or not feed.read_at
    ]
    everywhere = len(lasting) == len(feeds)
    if refused := [feed for feed in failing if feed.cause in _REFUSALS]:
        yield "blocked", f"blocked at {_some(refused)}: {refused[0].detail}", _ASK, everywhere
    if broken := [feed for feed in failing if feed.cause not in _REFUSALS]:
        remedy = "It is retried by itself. If it lasts, check the network and whether the feed has moved."
        yield "feed_failing", f"cannot read {_some(broken)}: {broken[0].detail}", remedy, everywhere
    working = [feed for feed in feeds if feed.read_at and not feed.cause]
    ages = [
        (feed.read_at - feed.newest_item_at, feed) for feed in working if feed.read_at and feed.newest_item_at
    ]
    if stale := [(age, feed) for age, feed in ages if age > STALE and feed.named]:
        message = f"stale feed, whose newest item is {in_words(stale[0][0].total_seconds())} old"
        remedy = "It still answers, but the publisher may have dropped it. Replace it or remove it."
        yield "stale", f"{message}: {_some([feed for _, feed in stale])}", remedy, False
    if overflowed := [f for f in feeds if f.overflowed_at and now - f.overflowed_at < timedelta(days=1)]:
        message = f"overflowed between two polls, so articles may have been missed: {_some(overflowed)}"
        remedy = "Keep Ringkas running, or lower max_poll_seconds. `ringkas import URL` adds a missed link."
        yield "overflowed", message, remedy, False
    if linkless := [feed for feed in working if feed.unusable]:
        message = f"{sum(feed.unusable for feed in linkless)} item(s) link to no article in {_some(linkless)}"
        yield "unusable_items", message, "Follow the publisher's news sitemap too, if it has one.", False


def _page_problems(outcomes: Sequence[FetchOutcome]) -> Iterator[_Finding]:
    tried = [one for one in outcomes if one.teaser_reason != "media" and (one.extractor or one.teaser_reason)]
    latest = tried[:_LATEST_FETCHES]
    results = Counter(outcome.teaser_reason or outcome.extractor for outcome in latest)

    def most(*names: str) -> str | None:
        count = sum(results[name] for name in names)
        return f"{count} of its last {len(latest)} pages" if count and 2 * count >= len(latest) else None

    if share := most(*_REFUSALS):
        by = "its robots.txt" if results["robots"] > results["refused"] else "the portal"
        yield "blocked", f"blocked: {share} were refused by {by}, so only their teasers are kept", _ASK, False
    elif share := most("not_an_article"):
        yield (
            "no_article",
            f"no article was found in {share}, so only their teasers are kept",
            _SELECTORS,
            False,
        )
    elif share := most("fallback"):
        message = f"the selectors no longer match {share}, so generic extraction was used"
        yield "selectors", message, _SELECTORS, False
    elif share := most(
        *(str(name) for name in results if name not in {"publisher", "generic", "fallback", *_REFUSALS})
    ):
        remedy = "`ringkas retry --list` shows why. Those that failed in an outage are retried by themselves."
        yield "pages_failing", f"{share} could not be fetched, so only their teasers are kept", remedy, False


def _some(feeds: Sequence[FeedState]) -> str:
    return feeds[0].url + (f" and {len(feeds) - 1} more" if len(feeds) > 1 else "")
