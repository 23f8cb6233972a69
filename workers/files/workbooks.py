"""Excel workbooks."""

import tempfile
import warnings
from array import array
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from lxml import etree
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from ringkas.errors import InputError
from workers.files.headers import Schema
from workers.files.limits import HEADER_SEARCH_ROWS, MAX_EXPANSION, MAX_PAGE
from workers.files.records import BadRow, Row
from workers.files.streams import name_of, open_bytes
from workers.files.tables import FileTable, GridRow, find_header, is_filled, widest
from workers.files.values import is_prose

# What openpyxl lets through from a damaged file. XML errors are SyntaxErrors.
_DAMAGE = (BadZipFile, LookupError, SyntaxError, TypeError, ValueError, AttributeError, RuntimeError)
_STRING, _TEXT, _PHONETIC = (f"{{{SHEET_MAIN_NS}}}{name}" for name in ("si", "t", "rPh"))
# How the second sheet of a study's export begins. It repeats the picks of the first, so it is not read.
_PICKS_HEADER = ("respondent", "article_number")


class _Strings:
    """A list of strings that is kept in a file."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._offsets = array("Q", [0])

    def append(self, text: str) -> None:
        self._offsets.append(self._offsets[-1] + self._file.write(text.encode()))

    def __getitem__(self, index: int) -> str:
        start = self._file.seek(self._offsets[index])
        return self._file.read(self._offsets[index + 1] - start).decode()


class _Reader(ExcelReader):
    """Excel puts the text of all cells in one table, which openpyxl would hold in memory."""

    def __init__(self, stream: IO[bytes], spill: IO[bytes]) -> None:
        super().__init__(stream, read_only=True, data_only=True, keep_links=False)
        self.shared_strings: Any = _Strings(spill)

    def read_strings(self) -> None:
        if (part := self.package.find(SHARED_STRINGS)) is None:  # type: ignore[no-untyped-call]
            return
        with self.archive.open(part.PartName[1:]) as xml:
            for _, item in etree.iterparse(xml, tag=_STRING, resolve_entities=False):
                etree.strip_elements(item, _PHONETIC)
                self.shared_strings.append("".join(run.text or "" for run in item.iter(_TEXT)))
                item.clear()
                if (parent := item.getparent()) is not None:
                    del parent[: parent.index(item)]


def read_workbook(path: Path, schema: Schema) -> Iterator[Row | BadRow]:
    """The rows of every sheet that has the headers."""
    # Its remarks are about styles and extensions, which are not read.
    warnings.filterwarnings("ignore", module="openpyxl")
    with open_bytes(path) as stream, tempfile.SpooledTemporaryFile(MAX_PAGE) as spill:
        try:
            reader = _Reader(stream, spill)
            with closing(reader.archive):
                _check_expansion(reader.archive)
                reader.read()
                yield from _read_sheets(name_of(path), reader.wb.worksheets, schema)
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(
                f"the workbook is damaged, has a password or is not xlsx ({error}); save it again as xlsx"
            ) from error


def _check_expansion(archive: ZipFile) -> None:
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > max(
        MAX_PAGE, MAX_EXPANSION * sum(p.compress_size for p in parts)
    ):
        raise InputError(f"the workbook unpacks to more than {MAX_EXPANSION} times its size; save it as CSV")


def _read_sheets(name: str, sheets: list[Any], schema: Schema) -> Iterator[Row | BadRow]:
    passed_over: list[tuple[str, list[GridRow]]] = []
    for sheet in sheets:
        file = f"{name} [{sheet.title}]" if len(sheets) > 1 else name
        grid = _grid(sheet)
        top = list(islice(grid, HEADER_SEARCH_ROWS))
        if len(sheets) > 1 and top and tuple(top[0].cells[:2]) == _PICKS_HEADER:
            continue
        header = find_header(top, schema)
        if not header and not (top and schema.headerless):
            passed_over.append((file, top))
            continue
        if header:
            # A column may have no header, and then the header's row ends before it.
            blanks = [None] * (max(len(row.cells) for row in top) - len(header.cells))
            header = GridRow(header.number, [*header.cells, *blanks])
        try:
            yield from FileTable(file, header, schema).rows(chain(top, grid))
        except InputError as error:
            yield BadRow(file, None, str(error))
    nothing_read = len(passed_over) == len(sheets)
    if nothing_read and not any(top for _, top in passed_over):
        raise InputError("the workbook is empty")
    for file, top in passed_over:
        # Beside the articles, sheets of notes and totals are expected. One with long texts may be a loss.
        if top and (nothing_read or any(is_prose(cell) for row in top for cell in row.cells)):
            yield BadRow(file, None, str(schema.no_header(widest(top[:5]))))


def _grid(sheet: Any) -> Iterator[GridRow]:
    # Some programs declare a size of one cell, and the rest would be dropped.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        if is_filled(cells):
            yield GridRow(number, [unescape(cell) if isinstance(cell, str) else cell for cell in cells])
