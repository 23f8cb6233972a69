"""Waits for a batch to end, doing its work in this process or leaving it to the Celery workers."""

import time
from collections.abc import Callable

from storage.queue import runs
from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from storage.queue.runs import Run
from workers.context import Context
from workers.engine import runner


def wait_for_batch(context: Context, run_id: int, on_progress: Callable[[Run], None], *, here: bool) -> Run:
    """Return the run once it has ended, or as it stands after a signal."""

    def current() -> Run:
        with context.database.read() as connection:
            return runs.load(connection, run_id)

    def ended() -> bool:
        on_progress(run := current())
        return run.state != "running"

    if here:
        runner.work(context, Scope(kinds=(Kind.ANALYSE, Kind.RUN)), until=ended, scheduling=False)
    else:
        from workers.distributed.broker import Sender, build_app
        from workers.distributed.scheduler import send_due_tasks

        sender = Sender(build_app(context.settings))
        while not ended():
            # Act as the scheduler, so that a batch needs only workers.
            send_due_tasks(context, sender, scheduling=False)
            time.sleep(0.25)
    return current()
