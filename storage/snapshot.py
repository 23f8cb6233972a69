"""A consistent copy of a live SQLite database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from storage.atomic import replacing
from storage.database import Database, StorageError


def snapshot_sqlite(database: Database, target: Path) -> None:
    """Copy through the backup API, in one step, so that writers neither wait nor make it start over."""
    try:
        with (
            replacing(target) as partial,
            closing(sqlite3.connect(str(database.path), timeout=60)) as source,
            closing(sqlite3.connect(partial)) as copy,
        ):
            source.backup(copy)
    except sqlite3.Error as error:
        raise StorageError(f"{database} could not be copied to {target}: {error}") from error
