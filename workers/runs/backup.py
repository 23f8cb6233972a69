"""A scheduled backup."""

from storage import runs
from storage.backups import back_up
from storage.runs import Run
from workers.context import Context
from workers.settings.schedules import Backup


def step(context: Context, run: Run) -> str:
    path = Backup.model_validate(run.parameters).path
    count = back_up(context.database, path)
    with context.database.write() as connection:
        runs.note(connection, run.id, total=count, done=count)
    return f"{count:,} articles saved in {path}"
