"""Statements over many ids or rows.

Ids are passed as one JSON parameter, so a statement is compiled and planned once for any number of them.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    BindParameter,
    ColumnElement,
    Connection,
    Select,
    Table,
    bindparam,
    cast,
    select,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from storage.database.dialects import dialect_of
from storage.tables.base import Json


def numbers(name: str) -> Select[int]:
    """A row for each integer in the parameter of this name, which is a list or a set."""
    return _numbers(bindparam(name, type_=Json))


def _numbers(parameter: BindParameter[Any]) -> Select[int]:
    return select(cast(_Elements(parameter).table_valued("value").c.value, BigInteger))


def among(column: ColumnElement[int], name: str = "ids") -> ColumnElement[bool]:
    """Whether the column is among the integers in the parameter of this name."""
    return _Among(column, numbers(name).scalar_subquery()).as_comparison(1, 2)


def among_texts(column: ColumnElement[str], name: str) -> ColumnElement[bool]:
    """Whether the column is among the strings in the parameter of this name."""
    texts = select(_Elements(bindparam(name, type_=Json)).table_valued("value").c.value)
    return _Among(column, texts.scalar_subquery()).as_comparison(1, 2)


def among_these(column: ColumnElement[int], ids: Sequence[int]) -> ColumnElement[bool]:
    """Like `among`, with the integers bound."""
    return _Among(column, _numbers(bindparam(None, ids, Json)).scalar_subquery()).as_comparison(1, 2)


def insert_many(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row must give every column."""
    if rows:
        dialect_of(connection).insert_many(connection, table, rows)


class _Elements(FunctionElement[Any]):
    name = "elements"
    inherit_cache = True


class _Among(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Elements)
def _write_elements(element: _Elements, compiler: SQLCompiler, **options: Any) -> str:
    return f"{dialect_of(compiler).json_elements}({compiler.process(element.clauses, **options)})"


@compiles(_Among)
def _write_among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, subquery = (compiler.process(clause, **options) for clause in element.clauses)
    return dialect_of(compiler).in_subquery.format(column, subquery)
