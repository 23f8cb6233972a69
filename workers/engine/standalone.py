"""`ringkas run`: the whole pipeline in this process."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from ringkas.errors import RingkasError
from storage.database.connection import Database, now
from storage.ingestion.feeds import SUPPLEMENT
from storage.queue import jobs
from storage.queue.claims import Scope
from storage.results.kinds import load_analysers
from workers.context import Context
from workers.display.logs import event
from workers.engine import runner
from workers.engine.tick import prepare

# A backfill can take days, and the next `run --once` must not wait for it.
_WITHOUT_BACKFILLS = tuple(one for one in jobs.Priority if one is not jobs.Priority.BACKFILL)


def ingest(context: Context) -> None:
    """Follow the sources until a signal."""
    with _ingesting(context):
        runner.work(context, Scope())
        event("stopped")


def ingest_once(context: Context) -> int:
    """Poll each feed once and finish what is due. Returns how many analyses that took."""
    with _ingesting(context):
        with context.database.write() as connection:
            jobs.make_due(connection, jobs.Kind.POLL, up_to=SUPPLEMENT)  # standby sitemaps keep their times
        runner.drain(context, Scope(priorities=_WITHOUT_BACKFILLS, polls_due_by=now()), scheduling=True)
    return context.analysed


@contextmanager
def _ingesting(context: Context) -> Iterator[None]:
    load_analysers(context.settings.analysis)  # report a wrong model path at start-up
    with _alone_on(context.database):
        prepare(context)
        _ = context.client, context.sources  # made before the threads that share them
        event("started", database=str(context.database), sources=",".join(context.sources))
        yield


@contextmanager
def _alone_on(database: Database) -> Iterator[None]:
    if not database.path:
        yield
        return
    lock = FileLock(f"{database.path}.run.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise RingkasError(f"another `ringkas run` is already running on {database}; stop it first") from None
    try:
        yield
    finally:
        lock.release()
