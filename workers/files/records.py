"""What reading a file gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal


@dataclass(frozen=True, slots=True)
class Record:
    """One article. `row` is its row in a spreadsheet, or its position in a JSON list."""

    file: str
    row: int
    title: str | None
    text: str
    url: str | None = None
    source: str | None = None
    published_at: datetime | None = None
    modified_at: datetime | None = None
    section: str | None = None
    region: str | None = None
    author: str | None = None
    tags: tuple[str, ...] = ()
    content: Literal["full", "teaser"] = "full"
    label: str | None = None
    references: tuple[str, ...] = ()
    sentences: tuple[str, ...] | None = None  # when the file gives the text already split
    picks: tuple[tuple[int, ...], ...] = ()  # for each reference, the indices of its sentences
    extra: Mapping[str, object] = field(default_factory=dict)
    exported: bool = False  # from Ringkas's own export: to be stored as it stands


@dataclass(frozen=True, slots=True)
class Row:
    """One row of any table: the cells of the known fields by field, and the others by header."""

    file: str
    row: int
    fields: dict[str, object]
    extra: dict[str, object]
    line: int | None = None  # where a text editor shows it

    def refused(self, cause: object) -> "BadRow":
        return BadRow.at(self.file, self.row, self.line, cause)


@dataclass(frozen=True, slots=True)
class BadRow:
    """A row that was left out. Without a row number, it is the file, or the rest of it."""

    file: str
    row: int | None
    cause: str

    @classmethod
    def at(cls, file: str, row: int, line: int | None, cause: object) -> "BadRow":
        """Cells that hold line breaks set a spreadsheet's rows and an editor's lines apart: name both."""
        return cls(file, row, str(cause) if line in (None, row) else f"{cause} (line {line})")

    def __str__(self) -> str:
        return (
            f"{self.file}: {self.cause}" if self.row is None else f"{self.file}, row {self.row}: {self.cause}"
        )
