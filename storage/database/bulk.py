"""Many ids or rows as one JSON parameter.

The statement is then the same for any number of them, so it is compiled and planned once, and the drivers
spend nothing on each.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Insert,
    Select,
    Table,
    bindparam,
    cast,
    func,
    insert,
    literal_column,
    select,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from storage.tables.base import Json


def numbers(name: str) -> Select[int]:
    """A row for each integer in the parameter of this name, which is a list or a set."""
    return select(cast(_Elements(bindparam(name, type_=Json)).table_valued("value").c.value, BigInteger))


def among(column: ColumnElement[int], name: str = "ids") -> ColumnElement[bool]:
    """Whether the column is one of those `numbers`."""
    return _Among(column, numbers(name).scalar_subquery()).as_comparison(1, 2)


def insert_many(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row gives every column."""
    if connection.dialect.name == "postgresql":
        connection.execute(_from_records(table), {"rows": rows})
    else:
        connection.execute(_from_parameters(table), rows)


@cache
def _from_records(table: Table) -> Insert:
    records = func.json_populate_recordset(
        literal_column(f"NULL::{table.name}"), bindparam("rows", type_=Json)
    )
    return insert(table).from_select(table.c.keys(), select(records.table_valued(*table.c.keys())))


_from_parameters = cache(insert)


class _Elements(FunctionElement[Any]):
    name = "elements"
    inherit_cache = True


class _Among(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Elements)
def _write_elements(element: _Elements, compiler: SQLCompiler, **options: Any) -> str:
    function = "json_each" if compiler.dialect.name == "sqlite" else "json_array_elements_text"
    return f"{function}({compiler.process(element.clauses, **options)})"


@compiles(_Among)
def _write_among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    """Given IN, PostgreSQL would weigh a join that reads the whole table."""
    form = "{} IN {}" if compiler.dialect.name == "sqlite" else "{} = ANY (ARRAY {})"
    return form.format(*(compiler.process(clause, **options) for clause in element.clauses))
