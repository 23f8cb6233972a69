"""SQLite: one file with one writer at a time."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from operator import itemgetter
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Dialect,
    Engine,
    Table,
    create_engine,
    event,
    func,
    text,
)
from sqlalchemy.dialects.sqlite import Insert

from ringkas.errors import RingkasError
from storage.database.dialects.compression import compress, decompress

_PRAGMAS = ("busy_timeout = 60000", "foreign_keys = ON", "journal_size_limit = 67108864")
# Without temp_store, every statement that fires a trigger would write its journal to a temporary file.
_WRITER_PRAGMAS = (
    *_PRAGMAS,
    "page_size = 8192",  # for a new store; articles would leave a quarter of the default 4 KB empty
    "auto_vacuum = INCREMENTAL",
    "journal_mode = WAL",
    "temp_store = MEMORY",
    "cache_size = -8000",
)
_OLDEST = (3, 35)  # the first with RETURNING


class SQLite:
    insert = Insert
    json_elements = "json_each"
    in_subquery = "{} IN {}"

    def engines(self, url: URL, **options: Any) -> tuple[Engine, Engine]:
        """One for reading, and one for writing."""
        if sqlite3.sqlite_version_info < _OLDEST:
            raise RingkasError(
                f"this Python has SQLite {sqlite3.sqlite_version}, and Ringkas needs 3.35 or later; "
                "install it with `uv tool install --managed-python` or use PostgreSQL"
            )
        reader = _engine(url, "BEGIN", _PRAGMAS, pool_size=4, max_overflow=-1, **options)
        # IMMEDIATE waits for the write lock. A plain BEGIN would fail at its first write if that is taken.
        return reader, _engine(
            url, "BEGIN IMMEDIATE", _WRITER_PRAGMAS, pool_size=1, max_overflow=0, **options
        )

    def insert_many(self, connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
        """Converts a column at a time, in a third of the time that SQLAlchemy takes for a row at a time."""
        statement, converters = _insert(table, connection.dialect)
        columns = []
        for name, convert in converters.items():
            values = map(itemgetter(name), rows)
            columns.append(map(convert, values) if convert else values)
        connection.exec_driver_sql(statement, list(zip(*columns, strict=True)))

    def lock(self, connection: Connection, name: str, *, shared: bool = False) -> None:
        """A write transaction has the whole database to itself already."""

    def last_id(self, connection: Connection, table: Table) -> int | None:
        counter = text("SELECT seq FROM sqlite_sequence WHERE name = :table")
        return connection.execute(counter, {"table": table.name}).scalar()

    def set_last_id(self, connection: Connection, table: Table, last: int) -> None:
        values = {"table": table.name, "last": last}
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)

    def first_day(self, moment: ColumnElement[datetime], unit: str, zone: str) -> ColumnElement[str]:
        """SQLite knows no time zones, so this calls Python. Cutting to the minute lets that be cached."""
        return func.first_day(func.substr(moment, 1, len("2026-08-12 09:30")), unit, zone)


def _engine(url: URL, begin: str, pragmas: tuple[str, ...], **options: Any) -> Engine:
    engine = create_engine(url, **options)

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # the driver would delay BEGIN until the first write
        connection.create_function("first_day", 3, _first_day, deterministic=True)
        connection.create_function("compress", 1, compress, deterministic=True)
        connection.create_function("decompress", 1, decompress, deterministic=True)
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}").close()

    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


@lru_cache(128)
def _insert(table: Table, dialect: Dialect) -> tuple[str, Mapping[str, Callable[[Any], Any] | None]]:
    """The INSERT of a whole row, and for each column in order the function that prepares its values."""
    converters = {one.name: one.type.dialect_impl(dialect).bind_processor(dialect) for one in table.c}
    return str(table.insert().compile(dialect=dialect)), converters


@lru_cache(1024)
def _first_day(minute: str, unit: str, zone: str) -> str:
    day = datetime.fromisoformat(minute).replace(tzinfo=UTC).astimezone(ZoneInfo(zone)).date()
    back = {"day": 0, "week": day.weekday(), "month": day.day - 1}[unit]
    return (day - timedelta(back)).isoformat()
