"""INSERT ... ON CONFLICT, which both databases have and SQLAlchemy spells once for each."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from sqlalchemy import Connection, Insert, Table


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
        connection.execute(upserting(connection.dialect.name, table, key, update), rows)


@cache
def upserting(dialect: str, table: Table, key: tuple[str, ...], update: tuple[str, ...]) -> Insert:
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    columns = key or table.primary_key.columns.keys()
    statement: Insert = (
        insert.on_conflict_do_update(
            index_elements=columns, set_={name: insert.excluded[name] for name in update}
        )
        if update
        else insert.on_conflict_do_nothing(index_elements=columns)
    )
    return statement
