"""From a grid of cells to rows: finding the header among titles, notes and empty rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ringkas.errors import InputError
from workers.files.cells import continued_column
from workers.files.headers import Schema, header_key
from workers.files.records import BadRow, Row
from workers.files.values import is_blank, is_prose


class GridRow(NamedTuple):
    number: int
    cells: Sequence[object]
    line: int | None = None


def is_filled(cells: Iterable[object]) -> bool:
    return not all(map(is_blank, cells))


def find_header(top: Sequence[GridRow], schema: Schema) -> GridRow | None:
    """The first of the rows that name the most fields."""
    best = max(top, key=lambda row: schema.score(row.cells), default=None)
    # Where the header is optional, a single matching word is more likely to be data.
    return best if best and schema.score(best.cells) > (2 if schema.headerless else 0) else None


def widest(top: Sequence[GridRow]) -> Sequence[object]:
    """The cells that were most likely meant as the header, when none is recognized."""
    return max((row.cells for row in top), key=lambda cells: sum(not is_blank(c) for c in cells), default=())


class FileTable:
    """The rows under one header, or in the schema's own order of fields when there is none."""

    def __init__(self, file: str, header: GridRow | None, schema: Schema) -> None:
        self.file = file
        self._schema = schema
        self.has_header = header is not None
        self._start = header.number if header else 0
        self._set_header(header.cells if header else schema.headerless)

    def _set_header(self, cells: Sequence[object]) -> None:
        self.headers = tuple(
            f"column {number}" if is_blank(cell) else str(cell).strip()
            for number, cell in enumerate(cells, 1)
        )
        self._schema.check_mapped(self.headers)
        self.columns = self._schema.columns(self.headers)
        self._keys = set(map(header_key, cells)) - {""}
        self._continued = [
            (self.headers.index(column), position)
            for position, header in enumerate(self.headers)
            if (column := continued_column(header)) and column in self.headers
        ]

    def is_cut_short(self, width: int) -> bool:
        """Whether a row of so few cells ends before its text or, with fields still to come, in it."""
        lacking = any(position >= width for position in self.columns.fields)
        key_columns = (
            position for position, field in self.columns.fields.items() if field in self._schema.key_fields
        )
        return lacking and any(position >= width - 1 for position in key_columns)

    def rows(self, grid: Iterable[GridRow | BadRow]) -> Iterator[Row | BadRow]:
        for row in grid:
            if isinstance(row, BadRow):
                if row.row is None or row.row > self._start:
                    yield row
            elif row.number < self._start and self._could_be_data(row.cells):
                yield BadRow(self.file, row.number, "the row stands above the header", row.line)
            elif row.number <= self._start or not is_filled(row.cells):
                continue
            elif self.has_header and self._repeats_header(row.cells):
                self._set_header(row.cells)
            else:
                try:
                    yield self.columns.row(self.file, row.number, row.line, self._joined(row.cells))
                except InputError as error:
                    yield BadRow(self.file, row.number, str(error), row.line)

    def _could_be_data(self, cells: Sequence[object]) -> bool:
        """Titles and notes fill fewer cells, or hold no long text."""
        filled = sum(not is_blank(cell) for cell in cells)
        return filled >= max(2, len(self._keys)) and any(map(is_prose, cells))

    def _repeats_header(self, cells: Sequence[object]) -> bool:
        """Tables pasted under each other keep their headers, not always in the same order."""
        keys = (header_key(cell) for cell in cells if not is_blank(cell))
        return all(key in self._keys for key in keys) and self._keys <= set(map(header_key, cells))

    def _joined(self, cells: Sequence[object]) -> list[object]:
        """The cells padded to the header's width, with each "continued" column joined to its first part."""
        whole = [*cells, *[None] * (len(self.headers) - len(cells))]
        for first, later in self._continued:
            if whole[later]:
                whole[first], whole[later] = f"{whole[first]}{whole[later]}", None
        return whole
