"""A scheduled backup."""

from ringkas.errors import RingkasError
from ringkas.messages import Message, counted
from storage.database.backups import back_up
from storage.database.connection import StorageError
from storage.queue import runs
from storage.queue.runs import Run
from workers.context import Context
from workers.settings.schedules import Backup


def step(context: Context, run: Run) -> str:
    path = Backup.model_validate(run.parameters).path
    try:
        count = back_up(context.database, path)
    except StorageError as error:
        # Fail the run: the backup's disk may be full. In a real outage, recording the failure is retried.
        raise RingkasError("the backup to {path} failed: {error}", path=path, error=error) from error
    with context.database.write() as connection:
        runs.set_counts(connection, run.id, total=count, done=count)
    return Message("{articles} saved in {path}", articles=counted(count), path=path)
