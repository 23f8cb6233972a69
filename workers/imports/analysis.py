"""Analysing what an import has queued, in the importing process."""

from collections.abc import Callable

from storage.ingestion import health
from storage.queue.claims import Scope
from storage.queue.jobs import Kind, Priority
from storage.results.kinds import load_analysers
from workers.context import Context
from workers.engine import runner


def analyse_imports(context: Context, advance: Callable[[int], None], processes: int | None = None) -> int:
    """Also finishes what an interrupted import left. Returns how many articles this parked."""
    load_analysers(context.settings.analysis)
    before, shown = _parked(context), 0

    def show() -> None:
        nonlocal shown
        advance(context.analysed - shown)
        shown = context.analysed

    scope = Scope(kinds=(Kind.ANALYSE,), priorities=(Priority.FRESH, Priority.ARCHIVE))
    with context.analysing(_queued(context), processes):
        runner.drain(context, scope, scheduling=False, on_progress=show)
    return max(_parked(context) - before, 0)


def _queued(context: Context) -> int:
    with context.database.read() as connection:
        return sum(one.waiting for one in health.backlog(connection) if one.kind == Kind.ANALYSE)


def _parked(context: Context) -> int:
    with context.database.read() as connection:
        return sum(failure.parked for failure in health.failures(connection) if failure.kind == Kind.ANALYSE)
