"""Waits for a batch to end, doing its work in this process or leaving it to the Celery workers."""

from collections.abc import Callable

from storage.queue import runs
from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from storage.queue.runs import Run
from workers.context import Context
from workers.engine.waiting import work_until


def wait_for_batch(
    context: Context,
    run_id: int,
    on_progress: Callable[[Run], None],
    *,
    here: bool,
    processes: int | None = None,
) -> Run:
    """Return the run once it has ended, or as it stands after a signal."""

    def current() -> Run:
        with context.database.read() as connection:
            return runs.load(connection, run_id)

    def ended() -> bool:
        on_progress(run := current())
        return run.state != "running"

    run = current()
    with context.analysing((run.total or 0) - run.done, processes if here else 1):
        work_until(context, Scope(kinds=(Kind.ANALYSE, Kind.RUN)), ended, here=here)
    return current()
