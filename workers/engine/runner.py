"""The pipeline in one process: a loop that runs the tick and starts the tasks that are due."""

import logging
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from ringkas.messages import Message
from storage.database.connection import StorageError
from storage.queue import claims
from storage.queue.claims import Scope
from storage.queue.tasks import due_tasks
from workers.context import Context
from workers.display.logs import event
from workers.engine.tasks import is_orphan, record_crash, release_leases, run_task
from workers.engine.threads import Threads
from workers.engine.tick import tick

_TICK_SECONDS = 0.5
_GRACE_SECONDS = 3  # for tasks to end after a signal; their unfinished jobs are then released
_OUTAGE_PAUSE = 5
_RETRY_PATIENCE = 10  # draining waits for a retry that is due within this many seconds
_SITE_PATIENCE = 120  # and for a site that is free within this many


def work(
    context: Context, scope: Scope, *, until: Callable[[], bool] | None = None, scheduling: bool = True
) -> bool:
    """Work until a signal, or until `until()` is true after a task. Returns whether `until` was met.

    Without `until` this is a service, and it waits out a database outage. With it, an outage is an error.
    """
    threads, met = Threads(context, scope), False
    with _stopping_on_signals(context):
        try:
            _recover(context, scope)
            while not (met or context.stopping.is_set()):
                try:
                    threads.offer(tick(context, scope, scheduling=scheduling))
                    met = threads.run_for(_TICK_SECONDS, until)
                except StorageError as error:
                    if until:
                        raise
                    event("waiting for the database", logging.ERROR, detail=str(error))
                    context.stopping.wait(_OUTAGE_PAUSE)
        finally:
            if not met:
                context.stop()
            threads.wait(_GRACE_SECONDS)
            with suppress(StorageError):
                release_leases(context, context.holding | context.abandoned)
    return met


def drain(
    context: Context, scope: Scope, *, scheduling: bool, on_progress: Callable[[], None] = lambda: None
) -> None:
    """Finish the work in the scope that is due. A signal ends it as a KeyboardInterrupt."""

    def drained() -> bool:
        on_progress()
        return _is_drained(context, scope)

    if not work(context, scope, until=drained, scheduling=scheduling):
        raise KeyboardInterrupt


def _is_drained(context: Context, scope: Scope) -> bool:
    """Whether no job in the scope is leased or about to be due."""
    if context.holding:
        return False
    with context.database.read() as connection:
        return not (
            claims.holders(connection, scope)
            or due_tasks(connection, scope, horizon=_SITE_PATIENCE, ahead=_RETRY_PATIENCE, even_if_busy=True)
        )


def _recover(context: Context, scope: Scope) -> None:
    """Release the jobs of dead processes. Run those that saw two crashes alone, as they may be the cause."""
    with context.database.read() as connection:
        orphans = list(filter(is_orphan, claims.holders(connection, Scope())))
    record_crash(context, orphans, Message("the process died while working on it"))
    suspects = replace(scope, min_crashes=2)
    while not context.stopping.is_set():
        with context.database.read() as connection:
            tasks = due_tasks(connection, suspects)
        if not tasks:
            return
        run_task(context, suspects, tasks[0])


@contextmanager
def _stopping_on_signals(context: Context) -> Iterator[None]:
    numbers = (signal.SIGINT, signal.SIGTERM)
    previous = [signal.signal(number, lambda *_: context.stopping.set()) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, previous, strict=True):
            signal.signal(number, handler)
