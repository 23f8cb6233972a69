"""What reading a file gives."""

from collections.abc import Mapping, Sequence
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
    tone: str | None = None  # as the file spells it
    subject: str | None = None  # whom the tone is towards; without one, it is the whole article's
    references: tuple[str, ...] = ()
    sentences: tuple[str, ...] | None = None  # when the file gives the text already split
    picks: tuple[tuple[int, ...], ...] = ()  # for each reference, the indices of its sentences
    extra: Mapping[str, object] = field(default_factory=dict)
    exported: bool = False  # from Ringkas's own export: to be stored as it stands
    exported_id: int | None = None  # its id in the store that exported it
    cells: Sequence[object] = field(default=(), compare=False)  # the row as the file has it


@dataclass(frozen=True, slots=True)
class Row:
    """One row of any table: the cells of the known fields by field, and the others by header."""

    file: str
    row: int
    fields: dict[str, object]
    extra: dict[str, object]
    headers: Mapping[str, str]  # from each header that was read to its field
    cells: Sequence[object]
    line: int | None = None  # where a text editor shows it

    def refused(self, cause: object) -> "BadRow":
        return BadRow(self.file, self.row, str(cause), self.line)


@dataclass(frozen=True, slots=True)
class BadRow:
    """A row that was left out. Without a row number, it is the file, or the rest of it."""

    file: str
    row: int | None
    cause: str

    line: int | None = None

    @property
    def place(self) -> str:
        """Where cells hold line breaks, a spreadsheet's row and an editor's line differ: name both."""
        row = f", row {self.row}" if self.row else ""
        return f"{self.file}{row}" + ("" if self.line in (None, self.row) else f" (line {self.line})")

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"
