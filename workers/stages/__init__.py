"""The pipeline's stages, a module for each kind of job. Celery and the in-process runner both call them.

Each has `work(context, claim)`, which does the slow part outside any transaction and then commits the jobs
whose lease it still has; `give_up(connection, jobs)`, called for jobs parked after repeated crashes; and
`BUNDLE`, the most jobs that it takes at once.
"""

from collections.abc import Sequence
from importlib import import_module
from typing import Protocol, cast

from sqlalchemy import Connection

from storage.queue.claims import Claim
from storage.queue.jobs import Job
from workers.context import Context


class Stage(Protocol):
    BUNDLE: int

    def work(self, context: Context, claim: Claim) -> None: ...

    def give_up(self, connection: Connection, parked: Sequence[Job]) -> None: ...


def stage(kind: str) -> Stage:
    """Imported on demand, so that imports and batches do not load the scraper."""
    return cast(Stage, import_module(f"{__name__}.{kind}"))
