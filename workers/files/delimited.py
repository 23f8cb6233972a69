"""CSV and TSV."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain, count, islice
from pathlib import Path

from ringkas.errors import InputError
from workers.files.cells import is_export, unguard
from workers.files.headers import Schema
from workers.files.limits import HEADER_SEARCH_ROWS, MAX_ROW
from workers.files.records import BadRow, Row
from workers.files.streams import check_decoded, kind_of, name_of, read_lines
from workers.files.tables import GridRow, Table, find_header, is_filled, widest

_DECLARATION = re.compile(r'"?sep=([^"\r\n])"?[,;\s]*', re.IGNORECASE)
_NO_DELIMITER = "\x1f"


class _Lines:
    """Lines for `csv.reader` that remembers those of the current row, and can take some of them back."""

    def __init__(self, lines: Iterator[str], first: int) -> None:
        self._lines = lines
        self._returned: deque[str] = deque()
        self._size = 0
        self.first = first
        self.taken: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        if self._size > MAX_ROW:
            raise StopIteration
        self.taken.append(line := self._returned.popleft() if self._returned else next(self._lines))
        self._size += len(line)
        return line

    def start_row(self) -> None:
        self.first += len(self.taken)
        self.taken, self._size = [], 0

    def keep(self, lines: int) -> None:
        self._returned.extendleft(reversed(self.taken[lines:]))
        del self.taken[lines:]


def read_delimited(path: Path, schema: Schema, encoding: str) -> Iterator[Row | BadRow]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_ROW))
    with closing(read_lines(path, encoding)) as lines:
        top = _top(lines)
        declared = _DECLARATION.fullmatch(top[0]) if top else None
        delimiters = declared[1] if declared else "\t,;|" if kind_of(path) in ("tsv", "tab") else ",;\t|"
        top = top[1:] if declared else top
        delimiter, header = _layout(top, delimiters, schema)
        table = Table(name_of(path), header, schema)
        source = _Lines(chain(top, lines), 2 if declared else 1)
        yield from table.rows(_grid(name_of(path), source, delimiter, table, header, encoding))


def _top(lines: Iterator[str]) -> list[str]:
    top, size = [], 0
    for line in islice(lines, HEADER_SEARCH_ROWS):
        top.append(line)
        if (size := size + len(line)) > MAX_ROW // 40:
            break
    return top


def _layout(top: list[str], delimiters: str, schema: Schema) -> tuple[str, GridRow | None]:
    """The delimiter under which a row names the most fields, and that row."""
    grids: dict[str, list[GridRow]] = {delimiter: [] for delimiter in delimiters}
    for delimiter, grid in grids.items():
        with suppress(csv.Error):
            grid.extend(map(GridRow, count(1), csv.reader(top, delimiter=delimiter, skipinitialspace=True)))
    found = [(delimiter, row) for delimiter, grid in grids.items() if (row := find_header(grid, schema))]
    if found:
        delimiter, header = max(found, key=lambda pair: (schema.score(pair[1].cells), len(pair[1].cells)))
        # A table of one column has nothing to split, and so its commas may stand unquoted.
        return (delimiter if len(header.cells) > 1 else _NO_DELIMITER), header
    delimiter = max(grids, key=lambda delimiter: sum(len(row.cells) > 1 for row in grids[delimiter]))
    if not any(is_filled(row.cells) for row in grids[delimiter]):
        raise InputError("the file is empty")
    if not schema.headerless:
        raise schema.no_header(widest(grids[delimiter][:5]))
    return delimiter, None


def _grid(
    file: str, lines: _Lines, delimiter: str, table: Table, header: GridRow | None, encoding: str
) -> Iterator[GridRow | BadRow]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    exported = is_export(table.headers)
    for number in count(1):
        lines.start_row()
        try:
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                cells = _mend(lines, delimiter, len(table.headers), at_end="end of data" in str(error))
            check_decoded("".join(lines.taken), lines.first, encoding)
            if header and len(cells) != len(table.headers):
                _check_width(cells, table, delimiter)
        except InputError as error:
            yield BadRow.at(file, number, lines.first, error)
        else:
            yield GridRow(number, [unguard(cell) for cell in cells] if exported else cells, lines.first)


def _mend(lines: _Lines, delimiter: str, width: int, at_end: bool) -> list[str]:
    """Read a row whose quotes break the rules, or else move to where the next row starts and refuse it."""
    first = lines.taken[0]
    plain = first.rstrip("\r\n").split(delimiter)
    # Many programs write TSV with no quoting, and so a quotation may open a cell.
    if delimiter == "\t" and len(plain) == width:
        lines.keep(1)
        return plain
    stop = len(lines.taken)
    quotes = sum(line.count('"') for line in lines.taken)
    while quotes % 2 and (line := next(lines, None)):
        quotes += line.count('"')
    if quotes % 2:
        # The quote that ended the cell was the one that opens a cell of a later row.
        lines.keep(stop if at_end else max(stop - 1, 1))
    cause = "a quote is not closed" if quotes % 2 else 'a quote inside a quoted cell is not doubled ("")'
    last = lines.first + len(lines.taken) - 1
    raise InputError(
        cause if last == lines.first else f"{cause}; lines {lines.first} to {last} were left out"
    )


def _check_width(cells: list[str], table: Table, delimiter: str) -> None:
    width = len(table.headers)
    counts = f"the row has {len(cells)} cells and the header {width}"
    if is_filled(cells[width:]):
        raise InputError(f"{counts}; put quotes around a cell that holds {delimiter!r}")
    if is_filled(cells) and table.lacks_needed(len(cells)):
        raise InputError(f"{counts}; it is cut short, or a cell that holds a line break has no quotes")
