"""Writing rows as JSON Lines, CSV or xlsx, one at a time."""

import codecs
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import chain
from typing import BinaryIO

from ringkas.errors import InputError
from workers.files.cells import guard

FORMATS = ("jsonl", "csv", "xlsx")

Cell = str | int | float | None

# JSON allows these inside a string, but many programs end a line at them, and terminals obey the controls.
_ESCAPED = re.compile("[\x7f-\x9f\u2028\u2029]")


def write_rows(
    rows: Iterable[Mapping[str, object]], columns: Sequence[str], format: str, stream: BinaryIO
) -> int:
    """Write the rows' values under `columns`, and return their number. The stream need not be seekable."""
    if format not in FORMATS:
        raise InputError(f"there is no format '{format}'; choose from {', '.join(FORMATS)}")
    if format == "jsonl":
        lines = (_json_line({column: row.get(column) for column in columns}) for row in rows)
        return _write_lines(lines, stream)
    table = ([_cell(row.get(column)) for column in columns] for row in rows)
    if format == "csv":
        # Without the mark, Excel reads the file in the computer's legacy encoding.
        stream.write(codecs.BOM_UTF8)
        return _write_lines(map(_csv_line, chain([columns], table)), stream) - 1
    from workers.files.workbook_writing import write_workbook

    return write_workbook(table, columns, stream)


def _write_lines(lines: Iterable[str], stream: BinaryIO) -> int:
    written = 0
    for line in lines:
        stream.write(line.encode(errors="replace"))
        written += 1
    return written


def _iso(value: object) -> str:
    if not isinstance(value, date):
        raise TypeError(f"{type(value).__name__} cannot be exported")
    return value.isoformat()


_to_json = json.JSONEncoder(ensure_ascii=False, default=_iso).encode


def _json_line(row: Mapping[str, object]) -> str:
    line = _to_json(row)
    return (line if line.isascii() else _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", line)) + "\n"


def _cell(value: object) -> Cell:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple | dict):
        return _to_json(value) if value else None
    return _iso(value)


def _csv_line(cells: Sequence[Cell]) -> str:
    """Every text is quoted, so that no reader trims it or splits it at a semicolon."""
    texts = (
        '"' + guard(cell).replace('"', '""') + '"'
        if isinstance(cell, str)
        else ""
        if cell is None
        else str(cell)
        for cell in cells
    )
    return ",".join(texts) + "\r\n"
