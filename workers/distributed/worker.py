"""The Celery worker, with one Celery task for each kind of job."""

import gc
import logging
import os
import socket
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from celery import Celery, signals
from celery.concurrency.prefork import TaskPool

from ringkas.errors import InputError
from storage.database.connection import Database, StorageError
from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from storage.queue.tasks import Task
from storage.results.kinds import load_analysers
from workers.context import Context
from workers.display.logs import event
from workers.distributed.broker import QUEUES, Sender, build_app
from workers.engine.tasks import run_task
from workers.stages import stage

_RUN_SECONDS = 24 * 3600  # a run renews its lease, so only this limits it
# Most processes only wait for a portal. There must be enough of them that slow portals leave some free.
_MIN_PROCESSES = 8


class _Pool(TaskPool):
    """Celery's prefork pool, with two fixes for a child's death that would stop the whole worker."""

    def did_start_ok(self) -> bool:
        """Celery would report a failed start if a child dies before the broker first answers."""
        return True

    def register_with_event_loop(self, loop: Any) -> None:
        """On reconnecting, Celery 5.7 crashes on a child that has exited and is not yet replaced."""
        for child in vars(self)["_pool"]._pool:
            if getattr(child, "_sentinel_poll", 0) is None:
                del child._sentinel_poll
        super().register_with_event_loop(loop)


def run_worker(context: Context, queues: Sequence[str], concurrency: int | None) -> int:
    """Work until a signal, and return the exit code."""
    if unknown := set(queues) - set(QUEUES.values()):
        raise InputError(f"there is no queue {min(unknown)!r}; choose from fetch and analysis")
    kinds = [kind for kind, queue in QUEUES.items() if not queues or queue in queues]
    app = build_app(context.settings)
    _register(app, context)
    _load_before_forking(context, kinds)
    cores = os.cpu_count() or 1
    concurrency = concurrency or (max(cores, _MIN_PROCESSES) if Kind.FETCH in kinds else cores)
    names = sorted({QUEUES[kind] for kind in kinds})
    event("worker started", queues=",".join(names), processes=concurrency)
    worker = app.Worker(
        hostname=f"ringkas-{os.getpid()}@{socket.gethostname()}",
        queues=names,
        concurrency=concurrency,
        pool_cls=_Pool,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    # Celery's own exit code after Ctrl-C is 1, as after a crash.
    shutdowns: list[str] = []
    signals.worker_shutting_down.connect(lambda how, **_: shutdowns.append(how), weak=False)
    worker.start()
    return 0 if set(shutdowns) == {"Warm"} else int(worker.exitcode or 0)


def _register(app: Celery, parent: Context) -> None:
    @cache
    def own(pid: int) -> tuple[Context, Sender]:
        """Connections are made after the fork, by each child for itself."""
        return replace(parent, database=Database(parent.settings.database_url)), Sender(app)

    def task(kind: Kind) -> None:
        limits = (
            {"soft_time_limit": _RUN_SECONDS, "time_limit": _RUN_SECONDS + 60} if kind is Kind.RUN else {}
        )

        @app.task(name=f"ringkas.{kind}", **limits)  # type: ignore[call-overload,untyped-decorator]
        def take(site: str) -> None:
            context, sender = own(os.getpid())
            try:
                sender.send(run_task(context, Scope(), Task(kind, site)))
            except StorageError as error:
                event("waiting for the database", logging.ERROR, detail=str(error))

    for kind in Kind:
        task(kind)


def _load_before_forking(context: Context, kinds: Sequence[Kind]) -> None:
    """Load code and models once, for all children to share. A wrong setting then fails at start-up."""
    for kind in kinds:
        stage(kind)
    if Kind.FETCH in kinds:
        _ = context.sources
    if Kind.ANALYSE in kinds:
        load_analysers(context.settings.analysis)
    context.database.close()
    gc.freeze()  # a collection would touch, and so copy, every shared page
