"""How a table was understood, for the user to check: which column became which field."""

from dataclasses import dataclass, field

from ringkas.text.dates import parse_time
from workers.files.records import Row
from workers.files.values import as_link, is_blank, is_prose

_MOST_UNREAD = 100  # each JSON object may bring keys of its own


@dataclass(slots=True)
class TableLayout:
    file: str
    columns: dict[str, str] = field(default_factory=dict)  # from header to field
    unread: dict[str, str | None] = field(default_factory=dict)  # from header to the field that it looks like
    assumed_day_first: str | None = None  # an ambiguous date, where no other in the file shows the order

    def add(self, row: Row) -> None:
        self.columns |= row.headers
        for header, cell in row.extra.items():
            if header not in self.unread and len(self.unread) < _MOST_UNREAD and not is_blank(cell):
                self.unread[header] = _likely_field(cell)

    def suggestions(self) -> dict[str, str]:
        """For each field that no column filled, an unread column that seems to hold it."""
        filled = set(self.columns.values())
        if "time" in filled:
            filled.add("published_at")
        if "sentences" in filled:
            filled.add("text")
        return {name: header for header, name in reversed(self.unread.items()) if name and name not in filled}


def _likely_field(cell: object) -> str | None:
    if is_prose(cell):
        return "text"
    if as_link(cell):
        return "url"
    return "published_at" if parse_time(str(cell)) else None
