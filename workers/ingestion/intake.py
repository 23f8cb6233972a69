"""Stores a listing of any length in short transactions, so that other writers never wait long."""

import time
from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from scraper.listings.items import Item
from storage.database.connection import lock_intake
from storage.queue import claims
from storage.queue.claims import Claim
from storage.queue.jobs import Job
from workers.context import Context

CHUNK = 200
_WRITING_SECONDS = 0.25
_PAUSE_SECONDS = 0.11  # SQLite has no queue: a writer that waits only looks again every 0.1 s


def store_in_chunks(
    context: Context,
    claim: Claim,
    job: Job,
    items: Sequence[Item],
    store: Callable[[Connection, Sequence[Item]], int],
) -> int | None:
    """The sum of what `store` returns, or None if the job was lost or the process is stopping.

    The job then reads the listing again, so `store` must be safe to repeat.
    """
    total, resumed = 0, time.monotonic()
    for start in range(0, len(items), CHUNK):
        with context.database.write() as connection:
            if start and context.stopping.is_set():
                claims.release(connection, [claim.holder])
            if not holds(connection, claim, job):
                return None
            total += store(connection, items[start : start + CHUNK])
            if start:
                claims.extend(connection, claim, context.lease)
        if context.database.path and time.monotonic() - resumed > _WRITING_SECONDS:
            time.sleep(_PAUSE_SECONDS)
            resumed = time.monotonic()
    return total


def holds(connection: Connection, claim: Claim, job: Job) -> bool:
    """Take the intake lock, and tell whether the job is still this claim's."""
    lock_intake(connection)
    return job.id in claims.still_held(connection, claim)
