"""The scheduler. Celery beat runs the tick directly, since as a task it would wait behind the backlog."""

import logging
from typing import Any

from celery import signals
from celery.beat import Scheduler

from storage.database.connection import StorageError
from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from workers.context import Context
from workers.display.logs import event
from workers.distributed.broker import Sender, build_app
from workers.engine.tick import prepare, tick

_TICK_SECONDS = 1.0
_RAMP = 4  # analysis tasks sent by a tick; each one that finds work sends its own successor


def run_scheduler(context: Context) -> None:
    """Tick until a signal. Any number of schedulers may run at once."""
    app = build_app(context.settings)
    sender = Sender(app)
    prepare(context)
    sources = ",".join(context.sources)  # read before the signal handler, whose errors Celery would swallow

    class Ticker(Scheduler):
        def tick(self, *args: Any, **kwargs: Any) -> float:
            send_due_tasks(context, sender)
            return _TICK_SECONDS

    @signals.beat_init.connect
    def started(**_: object) -> None:
        event("scheduler started", database=str(context.database), sources=sources)

    app.Beat(scheduler=Ticker, quiet=True).run()  # type: ignore[arg-type]


def send_due_tasks(context: Context, sender: Sender, *, scheduling: bool = True) -> None:
    try:
        tasks = tick(context, Scope(), scheduling=scheduling)
    except StorageError as error:
        event("waiting for the database", logging.ERROR, detail=str(error))
    else:
        sender.send(tasks + [task for task in tasks if task.kind is Kind.ANALYSE] * (_RAMP - 1))
