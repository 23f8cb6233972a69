"""Scheduled pruning."""

from datetime import timedelta

from storage import runs
from storage.pruning import count_prunable, prune
from storage.runs import Run
from workers.context import Context
from workers.settings.schedules import Prune


def step(context: Context, run: Run) -> str:
    job = Prune.model_validate(run.parameters)
    before = run.started_at - timedelta(days=job.keep_days)
    count = count_prunable(context.database, before) if job.dry_run else prune(context.database, before)
    with context.database.write() as connection:
        runs.note(connection, run.id, total=count, done=0 if job.dry_run else count)
    return (
        f"{count:,} articles older than {job.keep_days} days {'would be' if job.dry_run else 'were'} deleted"
    )
