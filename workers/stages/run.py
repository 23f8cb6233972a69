"""Run: take the next step of a batch, export, backup, prune, digest or report."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from importlib import import_module

from sqlalchemy import Connection

from ringkas.errors import RingkasError
from ringkas.messages import Message
from storage.database.connection import StorageError, now
from storage.queue import claims, jobs, runs
from storage.queue.jobs import Job
from workers.context import Context
from workers.display.logs import event

BUNDLE = 1
_PAUSE = timedelta(seconds=0.25)


def work(context: Context, claim: claims.Claim) -> None:
    (job,) = claim.jobs
    with context.database.read() as connection:
        run = runs.load(connection, job.subject)
    state = "done"
    try:
        with _renewing(context, claim):
            outcome = import_module(f"workers.runs.{run.job}").step(context, run)
    except StorageError:
        raise
    except (RingkasError, OSError) as error:
        state, outcome = "failed", str(error)
    with context.database.write() as connection:
        if not claims.still_held(connection, claim):
            if runs.load(connection, run.id).state == "cancelled":  # this step may have queued more since
                runs.end(connection, run.id, "cancelled", "")
            return
        if outcome is None:
            jobs.repeat(connection, job, now() + _PAUSE)
            return
        runs.end(connection, run.id, state, outcome)
    level = logging.INFO if state == "done" else logging.ERROR
    event(f"run {state}", level, run=run.id, job=run.job, outcome=outcome)


def give_up(connection: Connection, parked: Sequence[Job]) -> None:
    for job in parked:
        runs.end(
            connection,
            job.subject,
            "failed",
            Message("it crashed its worker each time; the log has the cause"),
        )


@contextmanager
def _renewing(context: Context, claim: claims.Claim) -> Iterator[None]:
    """Renew the lease in the background, since a backup can take longer than one lease."""
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(context.settings.lease_seconds / 3):
            with suppress(StorageError), context.database.write() as connection:
                claims.extend(connection, claim, context.lease)

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
