"""A consistent copy of a live SQLite database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ringkas.atomic import replacing
from storage.database.connection import Database, StorageError


def snapshot_sqlite(database: Database, target: Path) -> None:
    """Copy with the backup API in a single step, so that writers are not blocked and cannot restart it."""
    try:
        with replacing(target) as partial:
            with (
                closing(sqlite3.connect(str(database.path), timeout=60)) as source,
                closing(sqlite3.connect(partial)) as copy,
            ):
                source.backup(copy)
            seal(partial)
    except sqlite3.Error as error:
        raise StorageError(f"{database} could not be copied to {target}: {error}") from error


def seal(file: Path) -> None:
    """Turn WAL mode off in a finished copy, so that it can be read from a read-only folder."""
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
