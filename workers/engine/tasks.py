"""Runs one task, whether for Celery or for a thread of the in-process runner."""

import os
import secrets
import socket
from collections.abc import Collection
from contextlib import suppress
from itertools import groupby
from logging import ERROR

import psutil

from ringkas.messages import Message
from storage.database.connection import StorageError, lock_intake
from storage.queue import claims
from storage.queue.claims import Scope
from storage.queue.tasks import Task, due_tasks
from workers.context import Context
from workers.display.logs import event, log, redact
from workers.engine.pool import ChildDiedError
from workers.stages import stage

_HORIZON = 10  # seconds; a site that rests for longer is left to the tick


def run_task(context: Context, scope: Scope, task: Task) -> list[Task]:
    """Claim the jobs that are due and do them. Returns the tasks that should follow at once."""
    release_leases(context, context.abandoned)
    holder = f"{socket.gethostname()}/{os.getpid()}/{secrets.token_hex(6)}"
    worker = stage(task.kind)
    context.holding.add(holder)
    try:
        with context.database.write() as connection:
            claim = claims.claim(
                connection,
                scope,
                task.kind,
                task.site,
                holder=holder,
                limit=worker.BUNDLE,
                lease=context.lease,
            )
        if claim is None:
            return []
        try:
            worker.work(context, claim)
        except StorageError:
            raise
        except ChildDiedError:
            record_crash(context, [holder], Message("the process died while working on it"))
        except Exception as error:
            log.exception("%s crashed on %s", task.kind, [job.subject for job in claim.jobs])
            record_crash(context, [holder], redact(f"{type(error).__name__}: {error}"))
    except StorageError:
        # Release the leases as soon as possible. If they expired, the outage would count as a crash.
        context.abandoned.add(holder)
        with suppress(StorageError):
            release_leases(context, context.abandoned)
        raise
    finally:
        context.holding.discard(holder)
    with context.database.read() as connection:
        following = due_tasks(connection, scope, site=task.site, horizon=_HORIZON)
    # A rate-limited site yields one article at a time. The next tick has them analysed together.
    return following if len(claim.jobs) > 1 else [one for one in following if one.site == task.site]


def release_leases(context: Context, holders: set[str]) -> None:
    """Release these leases, and forget them once that has committed."""
    if released := set(holders):
        with context.database.write() as connection:
            claims.release(connection, released)
        holders -= released


def record_crash(context: Context, holders: Collection[str], detail: str) -> None:
    """Count a crash against these holders' jobs. They are retried singly, and parked if it recurs."""
    if not holders:
        return
    with context.database.write() as connection:
        lock_intake(connection)  # giving up a crawl changes its backfill
        parked = sorted(claims.record_crash(connection, holders, detail), key=lambda job: job.kind)
        for kind, group in groupby(parked, key=lambda job: job.kind):
            stage(kind).give_up(connection, list(group))
    for job in parked:
        event(f"{job.kind} parked", ERROR, subject=job.subject, cause="crash", detail=detail)


def is_orphan(holder: str) -> bool:
    """Whether the holder was a process on this machine that has ended. Call it before claiming any job."""
    host, pid, _ = holder.rsplit("/", 2)
    if host != socket.gethostname():
        return False
    # A restarted container reuses its predecessor's process id.
    return int(pid) == os.getpid() or not psutil.pid_exists(int(pid))
