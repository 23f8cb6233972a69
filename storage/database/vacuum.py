"""Giving the space of deleted rows back to the disk. On PostgreSQL, autovacuum makes it reusable instead."""

import sqlite3
from typing import cast

from sqlalchemy import Connection

from storage.database.connection import Database, StorageError

_PAGES = 2000  # merged or freed in one step, during which other writers wait
_INCREMENTAL = 2  # of `PRAGMA auto_vacuum`


def free_disk(database: Database) -> None:
    if not database.path:
        return
    with database.read() as connection:
        indexes = connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE sql LIKE '%USING fts5%'")
        names = indexes.scalars().all()
        incremental = _value(connection, "PRAGMA auto_vacuum") == _INCREMENTAL
    for name in names:
        _merge_index(database, name)
    if not incremental:  # a store of release 0.1.0 is rewritten once, which turns that mode on
        _run(database, "PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY")
    with database.read() as connection:
        free_pages = _value(connection, "PRAGMA freelist_count")
    for _ in range(0, free_pages, _PAGES):
        _run(database, f"PRAGMA incremental_vacuum({_PAGES})")
    _run(database, "PRAGMA wal_checkpoint(PASSIVE)")


def _merge_index(database: Database, name: str) -> None:
    """FTS5 only marks deleted rows until it merges its segments. A negative count starts a full merge."""
    pages, worked = -_PAGES, True
    while worked:
        with database.write() as connection:
            before = _value(connection, "SELECT total_changes()")
            connection.exec_driver_sql(f"INSERT INTO {name} ({name}, rank) VALUES ('merge', {pages})")
            pages, worked = _PAGES, _value(connection, "SELECT total_changes()") - before > 1


def _value(connection: Connection, query: str) -> int:
    return int(connection.exec_driver_sql(query).scalar_one())


def _run(database: Database, script: str) -> None:
    """Outside a transaction, and to its end: `execute` would stop a pragma after its first page."""
    with database.sole_writer(), database.writer.connect() as connection:
        driver = cast(sqlite3.Connection, connection.connection.driver_connection)
        try:
            driver.executescript(script)
        except sqlite3.Error as error:
            raise StorageError(
                f"the articles are deleted, but {database} could not shrink: {error}"
            ) from error
