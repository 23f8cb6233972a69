"""INSERT ... ON CONFLICT, for either database."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Insert, Table

from storage.database.dialects import Dialect, dialect_of


def upsert(
    connection: Connection,
    table: Table,
    rows: Sequence[Mapping[str, Any]],
    *,
    key: tuple[str, ...] = (),
    update: tuple[str, ...] = (),
) -> None:
    """Insert rows. Where `key` (default: the primary key) exists, set the `update` columns and no others."""
    if rows:
        connection.execute(upserting(dialect_of(connection), table, key, update), rows)


@cache
def upserting(dialect: Dialect, table: Table, key: tuple[str, ...], update: tuple[str, ...]) -> Insert:
    insert = dialect.insert(table)
    columns = key or table.primary_key.columns.keys()
    statement: Insert = (
        insert.on_conflict_do_update(
            index_elements=columns, set_={name: insert.excluded[name] for name in update}
        )
        if update
        else insert.on_conflict_do_nothing(index_elements=columns)
    )
    return statement
