"""A scheduled backup."""

from ringkas.errors import RingkasError
from storage import runs
from storage.backups import back_up
from storage.database import StorageError
from storage.runs import Run
from workers.context import Context
from workers.plurals import counted
from workers.settings.schedules import Backup


def step(context: Context, run: Run) -> str:
    path = Backup.model_validate(run.parameters).path
    try:
        count = back_up(context.database, path)
    except StorageError as error:
        # A full backup disk is no outage. If the store is at fault, recording this fails too, and it waits.
        raise RingkasError(f"the backup to {path} failed: {error}") from error
    with context.database.write() as connection:
        runs.note(connection, run.id, total=count, done=count)
    return f"{counted(count)} saved in {path}"
