"""A scheduled backup."""

from ringkas.errors import RingkasError
from storage.database.backups import back_up
from storage.database.connection import StorageError
from storage.queue import runs
from storage.queue.runs import Run
from workers.context import Context
from workers.display.plurals import counted
from workers.settings.schedules import Backup


def step(context: Context, run: Run) -> str:
    path = Backup.model_validate(run.parameters).path
    try:
        count = back_up(context.database, path)
    except StorageError as error:
        # A full backup disk is no outage. If the store is at fault, recording this fails too, and it waits.
        raise RingkasError(f"the backup to {path} failed: {error}") from error
    with context.database.write() as connection:
        runs.set_counts(connection, run.id, total=count, done=count)
    return f"{counted(count)} saved in {path}"
