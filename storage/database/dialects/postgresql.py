"""PostgreSQL: a server with many writers."""

import zlib
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy import URL, ColumnElement, Connection, Engine, Table, bindparam, func, select

from storage.tables.base import Json

# Without these, a worker waits for a vanished server until TCP gives up, which can take hours.
_TIMEOUTS = {"connect_timeout": 10, "keepalives_idle": 30, "tcp_user_timeout": 60_000}
# A plan that was cached while the queue was short would read the whole table once an import has filled it.
# Compiling (JIT) takes longer than it saves on any of our queries.
_PLANNING = "SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL jit = off"
_LOCK = select(func.pg_advisory_xact_lock(bindparam("key")))
_SHARED_LOCK = select(func.pg_advisory_xact_lock_shared(bindparam("key")))


class PostgreSQL:
    json_elements = "json_array_elements_text"
    in_subquery = "{} = ANY (ARRAY {})"  # for IN, the planner might choose a join that reads the whole table

    def engines(self, url: URL, **options: Any) -> tuple[Engine, Engine]:
        """One for reading, and one for writing.

        Nothing outlasts a transaction, neither a setting nor a prepared statement: behind PgBouncer, the next
        transaction may get another client's session.
        """
        arguments: dict[str, object] = {
            name: value for name, value in _TIMEOUTS.items() if name not in url.query
        }
        arguments |= {"client_encoding": "utf8", "prepare_threshold": None}
        engine = sa.create_engine(
            url, pool_pre_ping=True, max_overflow=15, pool_timeout=None, connect_args=arguments, **options
        )
        sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(_PLANNING))
        return engine, engine

    def insert(self, table: Table) -> Any:
        from sqlalchemy.dialects.postgresql import insert  # slow to import, and SQLite stores never need it

        return insert(table)

    def insert_many(self, connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
        """One JSON parameter costs the driver far less than a parameter for each value."""
        connection.execute(_insert_from_json(table), {"rows": rows})

    def lock(self, connection: Connection, name: str, *, shared: bool = False) -> None:
        """Take an advisory lock, unless this transaction has it already."""
        key = f"ringkas {name}"
        if connection.info.get((key, shared), False) is not connection.get_transaction():
            connection.execute(_SHARED_LOCK if shared else _LOCK, {"key": zlib.crc32(key.encode())})
            connection.info[key, shared] = connection.get_transaction()

    def last_id(self, connection: Connection, table: Table) -> int | None:
        return connection.execute(select(func.pg_sequence_last_value(_sequence(table)))).scalar()

    def set_last_id(self, connection: Connection, table: Table, last: int) -> None:
        connection.execute(select(func.setval(_sequence(table), last + 1, False)))

    def first_day(self, moment: ColumnElement[datetime], unit: str, zone: str) -> ColumnElement[str]:
        """The first local day of the moment's day, week or month, as 2026-08-12."""
        return func.to_char(func.date_trunc(unit, func.timezone(sa.literal(zone), moment)), "YYYY-MM-DD")


def _sequence(table: Table) -> ColumnElement[str]:
    return func.pg_get_serial_sequence(table.name, table.primary_key.columns[0].name)


@cache
def _insert_from_json(table: Table) -> sa.Insert:
    row_type: ColumnElement[Any] = sa.literal_column(f"NULL::{table.name}")
    records = func.json_populate_recordset(row_type, bindparam("rows", type_=Json))
    return table.insert().from_select(table.c.keys(), select(records.table_valued(*table.c.keys())))
