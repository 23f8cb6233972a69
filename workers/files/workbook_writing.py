"""Writing xlsx in constant memory, with nothing cut off."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from workers.files.cells import continuation_header, split_cell

SHEET_ROWS = 1_048_576

Sheet = tuple[Sequence[str], Iterable[Sequence[object]]]  # its headers and its rows


def write_sheets(sheets: Mapping[str, Sheet], stream: BinaryIO) -> list[int]:
    """Write sheets by name, and return the number of rows in each.

    A text too long for its cell goes on in further columns, and rows past a full sheet on an extra sheet.
    """
    with tempfile.TemporaryDirectory() as folder:
        book = Workbook(f"{folder}/book.xlsx", {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        counts = [_add_sheet(book, name, columns, rows) for name, (columns, rows) in sheets.items()]
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        with Path(folder, "book.xlsx").open("rb") as finished:
            shutil.copyfileobj(finished, stream)
    return counts


def _add_sheet(book: Any, name: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> int:
    with tempfile.TemporaryFile("w+") as spool:
        # The header goes first, yet names the further columns: hence two passes.
        written, parts = _spool(rows, len(columns), spool)
        further = [(position, part) for position, most in enumerate(parts) for part in range(1, most)]
        headers = [*columns, *(continuation_header(columns[position], part) for position, part in further)]
        # The quote prefix keeps a text from turning into a formula when somebody edits its cell.
        plain, bold = (book.add_format({"quote_prefix": True, "bold": bold}) for bold in (False, True))
        for start in range(0, written or 1, SHEET_ROWS - 1):
            sheet = book.add_worksheet(None if start else name)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(headers) - 1, 20)
            _write_row(sheet, 0, headers, bold)
            for number, line in enumerate(islice(spool, SHEET_ROWS - 1), 1):
                cells = json.loads(line)
                rest = (
                    cells[position][part] if part < len(cells[position]) else None
                    for position, part in further
                )
                _write_row(sheet, number, chain((cell[0] for cell in cells), rest), plain)
    return written


def _spool(rows: Iterable[Sequence[object]], width: int, spool: IO[str]) -> tuple[int, list[int]]:
    """Put the rows aside with each cell in parts. Returns their number, and each column's most parts."""
    written, parts = 0, [1] * width
    for row in rows:
        cells = [split_cell(cell) if cell and isinstance(cell, str) else [cell] for cell in row]
        parts = [max(most, len(cell)) for most, cell in zip(parts, cells, strict=True)]
        spool.write(json.dumps(cells) + "\n")
        written += 1
    spool.seek(0)
    return written, parts


def _write_row(sheet: Any, row: int, cells: Iterable[object], style: object) -> None:
    for column, cell in enumerate(cells):
        if isinstance(cell, str):
            write_text(sheet, row, column, cell, style)
        else:
            sheet.write(row, column, cell)


def write_text(sheet: Any, row: int, column: int, text: str, style: object) -> None:
    """Never as a formula, a link or markup."""
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a text for its own rich-text XML, and would write it unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    elif text:
        sheet.write_string(row, column, text, style)
