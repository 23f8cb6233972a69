"""A Celery task for each kind of job. Workers import this module, and so do children that are spawned."""

import logging
import os
from functools import cache
from typing import Any

from celery import Celery, shared_task

from storage.database.connection import StorageError
from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from storage.queue.tasks import Task
from workers.context import Context
from workers.display.logs import event, set_up_logging
from workers.distributed.broker import Sender, settings_of
from workers.engine.tasks import run_task

_RUN_SECONDS = 24 * 3600  # a run renews its lease, so only this limits it


@cache
def _connections(app: Celery, pid: int) -> tuple[Context, Sender]:
    """Each child makes its own, since connections do not survive a fork."""
    settings = settings_of(app)
    set_up_logging(settings)
    return Context.open(settings), Sender(app)


def _register(kind: Kind) -> None:
    limits = {"soft_time_limit": _RUN_SECONDS, "time_limit": _RUN_SECONDS + 60} if kind is Kind.RUN else {}

    @shared_task(name=f"ringkas.{kind}", bind=True, **limits)  # type: ignore[call-overload,untyped-decorator]
    def run(self: Any, site: str) -> None:
        try:
            context, sender = _connections(self.app, os.getpid())
            sender.send(run_task(context, Scope(), Task(kind, site)))
        except StorageError as error:
            event("waiting for the database", logging.ERROR, detail=str(error))


for _kind in Kind:
    _register(_kind)
