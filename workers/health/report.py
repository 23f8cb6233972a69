"""Everything that `ringkas status`, the page and the metrics show."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from storage.database.connection import now
from storage.ingestion import backfills, health
from storage.ingestion.backfills import IS_GAP, State
from storage.ingestion.health import Backlog, FailureCount
from storage.queue import runs, schedules
from storage.queue.runs import Run
from workers.backfill.progress import BackfillProgress, progress_of
from workers.context import Context
from workers.engine.timetable import all_schedules
from workers.health.gaps import Gap, gap_problems
from workers.health.pace import pace_problems, poll_shares
from workers.health.problems import Problem, pipeline_problems, teaser_problems, work_problems
from workers.health.sources import source_problems
from workers.health.watchlists import watchlist_problems

_RUNS_SHOWN = 10
_BACKFILLS_SHOWN = 5
_FILLED_GAPS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class SourceHealth:
    name: str
    state: str  # ok, waiting (not polled yet), or the code of its first problem
    feeds: int
    failing_feeds: int
    polled_at: datetime | None
    last_article_at: datetime | None


@dataclass(frozen=True, slots=True)
class Delay:
    """From publication to summary."""

    median_seconds: float
    p95_seconds: float


@dataclass(frozen=True, slots=True)
class ScheduleHealth:
    name: str
    job: str
    next_at: datetime | None
    last_run: Run | None


@dataclass(frozen=True, slots=True)
class HealthReport:
    ok: bool  # False when ingestion has stopped or fallen behind, wholly or for a source
    database: str
    articles: int
    problems: list[Problem]
    sources: list[SourceHealth]
    backlog: list[Backlog]
    failures: list[FailureCount]
    delay: Delay | None
    schedules: list[ScheduleHealth]
    runs: list[Run]
    gaps: list[Gap]  # all that are open, and the latest that were filled
    backfills: list[BackfillProgress]

    @property
    def ingestion(self) -> str:
        """In a word: working, stopped, or impaired when only some sources have stopped or are behind."""
        halted = {one.source for one in self.problems if one.stopped and one.code != "behind"}
        if None in halted or (halted and halted >= {source.name for source in self.sources}):
            return "stopped"
        return "working" if self.ok else "impaired"


def report(context: Context) -> HealthReport:
    settings, moment = context.settings, now()
    with context.database.read() as connection:
        articles = health.article_count(connection)
        feeds = health.feed_states(connection)
        outcomes = {entry.name: health.recent_outcomes(connection, entry.name) for entry in settings.sources}
        backlog, failures = health.backlog(connection), health.failures(connection)
        delays = sorted(health.delays(connection))
        next_times = schedules.next_times(connection)
        scheduled = all_schedules(connection, settings)
        last_runs = {entry.name: runs.latest(connection, 1, entry.name) for entry in scheduled}
        of_watchlists = list(watchlist_problems(connection, settings))
        latest_runs = runs.latest(connection, _RUNS_SHOWN)
        fetches = health.fresh_fetches(connection)
        teasers = health.kept_teasers(connection, moment - timedelta(days=7))
        gaps = [
            Gap.of(one)
            for state, limit in (
                (State.UNFILLED, None),
                (State.LISTING, None),
                (State.FILLED, _FILLED_GAPS_SHOWN),
            )
            for one in backfills.find(connection, IS_GAP, state=state, limit=limit)
        ]
        requested = backfills.find(connection, ~IS_GAP, limit=_BACKFILLS_SHOWN)
        progress = [progress_of(connection, one) for one in requested]

    problems = list(pipeline_problems(feeds, backlog, settings, moment))
    if any(problem.code == "stalled" for problem in problems):
        fetches = {}  # they wait because nothing runs, and not because the pace is too slow
    shares = poll_shares(feeds, settings)
    feeds_of = defaultdict(list)
    for feed in feeds:
        feeds_of[feed.source].append(feed)
    sources = []
    for name, recent in outcomes.items():
        own = feeds_of[name]
        others = [
            *pace_problems(
                fetches.get(name), max((shares[feed.site] for feed in own), default=0), settings, moment
            ),
            *gap_problems([gap for gap in gaps if gap.source == name], settings),
        ]
        found = list(source_problems(name, own, recent, others, settings, moment))
        polled_at = max((feed.read_at for feed in own if feed.read_at), default=None)
        state = found[0].code if found else "ok" if polled_at else "waiting"
        failing = sum(feed.cause is not None for feed in own)
        sources.append(
            SourceHealth(name, state, len(own), failing, polled_at, recent[0].stored_at if recent else None)
        )
        problems += found
    problems += teaser_problems(teasers)
    problems += work_problems(failures, [run for last in last_runs.values() for run in last])
    problems += of_watchlists

    return HealthReport(
        ok=not any(problem.stopped for problem in problems),
        database=str(context.database),
        articles=articles,
        problems=problems,
        sources=sources,
        backlog=backlog,
        failures=failures,
        delay=Delay(delays[len(delays) // 2], delays[int(len(delays) * 0.95)]) if delays else None,
        schedules=[
            ScheduleHealth(
                entry.name, entry.job, next_times.get(entry.name), next(iter(last_runs[entry.name]), None)
            )
            for entry in scheduled
        ],
        runs=latest_runs,
        gaps=gaps,
        backfills=progress,
    )
