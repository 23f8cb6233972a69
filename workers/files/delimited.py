"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count, islice
from pathlib import Path

from ringkas.errors import InputError
from workers.files.cells import is_export, unguard
from workers.files.headers import Schema
from workers.files.limits import HEADER_SEARCH_ROWS, MAX_ROW
from workers.files.quotes import Lines, skip_broken_row, unquoted_cells
from workers.files.records import BadRow, Row
from workers.files.streams import check_decoded, kind_of, name_of, read_lines
from workers.files.tables import FileTable, GridRow, find_header, is_filled, widest
from workers.files.values import is_blank

_DECLARATION = re.compile(r'"?sep=([^"\r\n])"?[,;\s]*', re.IGNORECASE)
_TOP_CHARACTERS = 100_000
_NO_DELIMITER = "\x1f"


def read_delimited(path: Path, schema: Schema, encoding: str) -> Iterator[Row | BadRow]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW))
    top = _top(path, encoding)
    declared = _DECLARATION.fullmatch(top[0]) if top else None
    delimiters = declared[1] if declared else "\t,;|" if kind_of(path) != "csv" else ",;\t|"
    delimiter, header = _layout(top[1:] if declared else top, delimiters, schema, encoding)
    table = FileTable(name_of(path), header, schema)
    with closing(read_lines(path, encoding)) as source:
        lines = Lines(source)
        if declared:
            next(lines)
        yield from table.rows(_grid(lines, delimiter, table, encoding))


def is_table(path: Path, schema: Schema, encoding: str) -> bool:
    """Whether a text file is a table, as Excel saves "Text (Tab delimited)" and "Unicode Text"."""
    grids = _grids(_top(path, encoding), "\t,;|")
    for grid in grids.values():
        if (header := find_header(grid, schema)) and sum(bool(schema.field_of(c)) for c in header.cells) > 1:
            return True
    widths = [sum(not is_blank(cell) for cell in row.cells) for row in grids["\t"] if is_filled(row.cells)]
    return len(widths) > 2 and sum(width > 2 for width in widths) > len(widths) / 2


def _grids(top: list[str], delimiters: str) -> dict[str, list[GridRow]]:
    """The first lines, split by each delimiter."""
    grids: dict[str, list[GridRow]] = {delimiter: [] for delimiter in delimiters}
    for delimiter, grid in grids.items():
        with suppress(csv.Error):
            grid.extend(map(GridRow, count(1), csv.reader(top, delimiter=delimiter, skipinitialspace=True)))
    return grids


def _top(path: Path, encoding: str) -> list[str]:
    """The lines among which the header is sought. A break in the file is reported when reading gets there."""
    top, size = [], 0
    with closing(read_lines(path, encoding)) as lines, suppress(EOFError):
        for line in islice(lines, HEADER_SEARCH_ROWS):
            top.append(line)
            if (size := size + len(line)) > _TOP_CHARACTERS:
                break
    return top


def _layout(top: list[str], delimiters: str, schema: Schema, encoding: str) -> tuple[str, GridRow | None]:
    """The delimiter under which a row names the most fields, and that row."""
    grids = _grids(top, delimiters)
    found = [(delimiter, row) for delimiter, grid in grids.items() if (row := find_header(grid, schema))]
    if found:
        delimiter, header = max(found, key=lambda pair: (schema.score(pair[1].cells), len(pair[1].cells)))
        # A table of one column has nothing to split, and so its commas may stand unquoted.
        return (delimiter if len(header.cells) > 1 else _NO_DELIMITER), header
    delimiter = max(grids, key=lambda delimiter: sum(len(row.cells) > 1 for row in grids[delimiter]))
    if not any(is_filled(row.cells) for row in grids[delimiter]):
        raise InputError("the file is empty")
    if not schema.headerless:
        check_decoded("".join(top), encoding)
        raise schema.no_header(widest(grids[delimiter][:5]))
    return delimiter, None


def _grid(lines: Lines, delimiter: str, table: FileTable, encoding: str) -> Iterator[GridRow | BadRow]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    exported = is_export(table.headers)
    for number in count(1):
        lines.start_row()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            if not (cells := unquoted_cells(lines, delimiter, len(table.headers))):
                yield BadRow(table.file, number, skip_broken_row(lines, delimiter), lines.first)
                continue
        try:
            check_decoded("".join(lines.taken), encoding)
            if table.has_header and len(cells) != len(table.headers):
                _check_width(cells, table, delimiter)
        except InputError as error:
            yield BadRow(table.file, number, str(error), lines.first)
        else:
            yield GridRow(number, [unguard(cell) for cell in cells] if exported else cells, lines.first)


def _check_width(cells: list[str], table: FileTable, delimiter: str) -> None:
    width = len(table.headers)
    counts = f"the row has {len(cells)} cells and the header {width}"
    if is_filled(cells[width:]):
        raise InputError(f"{counts}; put quotes around a cell that holds {delimiter!r}")
    if is_filled(cells) and table.is_cut_short(len(cells)):
        raise InputError(f"{counts}; it is cut short, or a cell that holds a line break has no quotes")
