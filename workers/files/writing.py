"""Writing rows as JSON Lines, CSV or xlsx, one at a time."""

import codecs
import csv
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import BinaryIO, TypeVar

from ringkas.atomic import replacing
from workers.display.controls import escaped_json
from workers.files.cells import guard
from workers.files.formats import FileFormat, format_of

T = TypeVar("T")
Cell = str | int | float | None


def write_rows(
    rows: Iterable[Mapping[str, object]], columns: Sequence[str], format: FileFormat, stream: BinaryIO
) -> int:
    """Write the rows' values under `columns`, and return their number. The stream need not be seekable."""
    if format == "jsonl":
        lines = (escaped_json(_to_json({column: row.get(column) for column in columns})) for row in rows)
        return _write_each(lines, lambda line: stream.write(f"{line}\n".encode(errors="replace")))
    if format == "csv":
        return _write_csv(_cells(rows, columns), columns, stream)
    return write_workbook({"Sheet1": (rows, columns)}, stream)[0]


def write_workbook(
    sheets: Mapping[str, tuple[Iterable[Mapping[str, object]], Sequence[str]]], stream: BinaryIO
) -> list[int]:
    """Write an xlsx file, given each sheet's rows and columns. Returns the number of rows in each."""
    from workers.files.workbook_writing import write_sheets

    tables = {name: (columns, _cells(rows, columns)) for name, (rows, columns) in sheets.items()}
    return write_sheets(tables, stream)


def save_rows(rows: Iterable[Mapping[str, object]], columns: Sequence[str], path: Path) -> int:
    """Write a file in the format that its ending names. An earlier file stays until the new one is whole."""
    format = format_of(path)
    with replacing(path) as partial, partial.open("wb") as stream:
        return write_rows(rows, columns, format, stream)


def _cells(rows: Iterable[Mapping[str, object]], columns: Sequence[str]) -> Iterable[Sequence[Cell]]:
    return ([_cell(row.get(column)) for column in columns] for row in rows)


def _write_csv(table: Iterable[Sequence[Cell]], columns: Sequence[str], stream: BinaryIO) -> int:
    # Without the byte-order mark, Excel reads the file in the computer's legacy encoding.
    # Every text is quoted, so that no reader trims it or splits it at a semicolon.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream, "replace"), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    guarded = ([guard(cell) if isinstance(cell, str) else cell for cell in cells] for cells in table)
    return _write_each(guarded, writer.writerow)


def _write_each(rows: Iterable[T], write: Callable[[T], object]) -> int:
    written = 0
    for row in rows:
        write(row)
        written += 1
    return written


def _iso(value: object) -> str:
    if not isinstance(value, date):
        raise TypeError(f"{type(value).__name__} cannot be exported")
    return value.isoformat()


_to_json = json.JSONEncoder(ensure_ascii=False, default=_iso).encode


def _cell(value: object) -> Cell:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple | dict):
        return _to_json(value) if value else None
    return _iso(value)
