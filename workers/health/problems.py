"""Problems of the pipeline as a whole, each with its remedy."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from ringkas.messages import Message, duration
from storage.ingestion.health import Backlog, FailureCount, FeedState
from storage.queue.jobs import Kind
from storage.queue.runs import Run
from workers.settings.root import Settings

_START = Message(
    "Start `ringkas run`, or check that `ringkas scheduler`, `ringkas worker` and Redis are running."
)


@dataclass(frozen=True, slots=True)
class Problem:
    """`stopped` means that news is not coming in, or not in time, which makes `status --check` fail."""

    code: str
    message: str
    remedy: str
    stopped: bool = False
    source: str | None = None


def pipeline_problems(
    feeds: Sequence[FeedState], backlog: Sequence[Backlog], settings: Settings, now: datetime
) -> Iterator[Problem]:
    patience = settings.stalled_minutes * 60
    if not any(feed.read_at or feed.failures for feed in feeds):
        if settings.sources:
            yield Problem("not_started", Message("No feed has been polled yet."), _START, stopped=True)
    else:
        # A poll that waits for its site's pacing is not overdue, so count from when the site became free.
        waits = (
            now - max(feed.due_at, feed.site_free_at) for feed in feeds if feed.due_at and feed.site_free_at
        )
        if (late := max(waits, default=timedelta()).total_seconds()) > patience:
            message = Message(
                "Ingestion has stopped: a poll has been overdue for {time}.", time=duration(late)
            )
            yield Problem("stalled", message, _START, stopped=True)
    for waiting in backlog:
        if waiting.kind == Kind.ANALYSE and waiting.oldest_fresh_seconds > patience:
            waited = duration(waiting.oldest_fresh_seconds)
            message = Message("Analysis has stopped: an article has waited for {time}.", time=waited)
            remedy = Message("{start} One must serve the analysis queue.", start=_START)
            yield Problem("analysis_stalled", message, remedy, stopped=True)


def work_problems(failures: Sequence[FailureCount], runs: Sequence[Run]) -> Iterator[Problem]:
    for failure in failures:
        if failure.cause == "model":
            message = Message("Analysis has stopped: {detail}", detail=failure.example)
            remedy = Message("Put the file back, or change the model in `[analysis]` and restart.")
            yield Problem("model", message, remedy, stopped=True)
        if failure.parked and (failure.kind != Kind.FETCH or failure.cause == "crash"):
            command = "watchlists" if failure.kind == Kind.DELIVER else "retry --list"
            remedy = Message(
                "`ringkas {command}` shows them, and `ringkas retry` revives them.", command=command
            )
            yield Problem("parked", _parked(failure), remedy)
    for run in runs:
        if run.state == "failed":
            message = Message(
                "The last run of the schedule {name} failed: {detail}", name=run.schedule, detail=run.outcome
            )
            yield Problem("run_failed", message, Message("Mend the cause; it runs again at its next time."))


def teaser_problems(kept: Mapping[str, int]) -> Iterator[Problem]:
    """`kept` counts each source's articles of the last week whose pages failed."""
    for source, count in kept.items():
        message = Message(
            "{source}: only the teaser is kept of {count:,} article(s) of the last 7 days.",
            source=source,
            count=count,
        )
        remedy = Message("`ringkas retry --list` shows why, and `ringkas retry` tries them again.")
        yield Problem("teasers", message, remedy, source=source)


def _parked(failure: FailureCount) -> str:
    facts = {"count": failure.parked, "detail": failure.example}
    if failure.kind == Kind.DELIVER:
        return Message("{count:,} message(s) could not be delivered: {detail}", **facts)
    if failure.kind == Kind.ANALYSE:
        return Message("{count:,} article(s) could not be analysed: {detail}", **facts)
    return Message("{count:,} page(s) could not be read: {detail}", **facts)
