"""`ringkas worker`: a Celery worker, started with the options that suit the pipeline."""

import gc
import os
import socket
from collections.abc import Sequence

from celery import signals

from ringkas.errors import InputError
from storage.queue.jobs import Kind
from storage.results.kinds import load_analysers
from workers.context import Context
from workers.display.logs import event
from workers.distributed.broker import QUEUES, build_app
from workers.stages import stage

# Most processes only wait for a portal. There must be enough of them that slow portals leave some free.
_MIN_PROCESSES = 8


def run_worker(context: Context, queues: Sequence[str], concurrency: int | None) -> int:
    """Work until a signal, and return the exit code."""
    if unknown := set(queues) - set(QUEUES.values()):
        raise InputError(f"there is no queue {min(unknown)!r}; choose from fetch and analysis")
    kinds = [kind for kind, queue in QUEUES.items() if not queues or queue in queues]
    app = build_app(context.settings)
    _load_before_forking(context, kinds)
    cores = os.cpu_count() or 1
    concurrency = concurrency or (max(cores, _MIN_PROCESSES) if Kind.FETCH in kinds else cores)
    names = sorted({QUEUES[kind] for kind in kinds})
    event("worker started", queues=",".join(names), processes=concurrency)
    worker = app.Worker(
        hostname=f"ringkas-{os.getpid()}@{socket.gethostname()}",
        queues=names,
        concurrency=concurrency,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
    )
    # Celery's own exit code after Ctrl-C is 1, as after a crash.
    shutdowns: list[str] = []
    signals.worker_shutting_down.connect(lambda how, **_: shutdowns.append(how), weak=False)
    worker.start()
    return 0 if set(shutdowns) == {"Warm"} else int(worker.exitcode or 0)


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
