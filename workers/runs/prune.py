"""Scheduled pruning."""

from datetime import timedelta

from ringkas.messages import Message, counted
from storage.archive.pruning import count_prunable, prune
from storage.queue import runs
from storage.queue.runs import Run
from workers.context import Context
from workers.settings.schedules import Prune


def step(context: Context, run: Run) -> str:
    job = Prune.model_validate(run.parameters)
    before = run.started_at - timedelta(days=job.keep_days)
    count = count_prunable(context.database, before) if job.dry_run else prune(context.database, before)
    with context.database.write() as connection:
        runs.set_counts(connection, run.id, total=count, done=0 if job.dry_run else count)
    return describe(count, job.keep_days, job.dry_run)


def describe(count: int, keep_days: int, dry_run: bool) -> str:
    older = Message("{articles} older than {days}", articles=counted(count), days=counted(keep_days, "day"))
    if dry_run:
        return Message("{articles} would be deleted", articles=older)
    return Message("{articles} deleted", articles=older)
