"""Going on after a CSV row whose quotes break the rules, without taking its pieces for rows."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice

from ringkas.errors import InputError
from workers.files.limits import MAX_ROW

_LINES_AHEAD = 200


class Lines:
    """Lines for `csv.reader`. It remembers those of the current row, and can take some of them back."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._returned: deque[str] = deque()
        self._size = 0
        self.first = 1
        self.taken: list[str] = []

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        self.taken.append(line := self._returned.popleft() if self._returned else next(self._lines))
        self._size += len(line)
        if self._size > MAX_ROW:
            raise InputError(
                f"the row that starts on line {self.first} is longer than {MAX_ROW:,} characters, "
                "or has a quote that is not closed; reading stopped there"
            )
        return line

    def start_row(self) -> None:
        self.first += len(self.taken)
        self.taken, self._size = [], 0

    def keep(self, lines: int) -> None:
        self._returned.extendleft(reversed(self.taken[lines:]))
        del self.taken[lines:]


def unquoted_cells(lines: Lines, delimiter: str, width: int) -> list[str]:
    """Many programs write TSV with no quoting at all, and so a quotation may open a cell."""
    cells = lines.taken[0].rstrip("\r\n").split(delimiter)
    if delimiter != "\t" or len(cells) != width:
        return []
    lines.keep(1)
    return cells


def skip_broken_row(lines: Lines, delimiter: str) -> str:
    """Move to where the next row starts, and say what was left out."""
    mark = re.escape(delimiter)
    starts_row = re.compile(rf'[^"]*{mark}"[^\s"]|"[^"]*"{mark}(?! )').match
    failed_at = len(lines.taken)
    closed = False
    if failed_at > 1 and starts_row(lines.taken[-1]):
        # The quote that seemed to end the cell opens a cell of a later row.
        lines.keep(failed_at - 1)
    elif not (closed := _take_until_quotes_pair(lines, starts_row)):
        lines.keep(failed_at)
    cause = (
        'text follows a closing quote (write "" for a quote in a cell)' if closed else "a quote is not closed"
    )
    last = lines.first + len(lines.taken) - 1
    return cause if last == lines.first else f"{cause}; lines {lines.first} to {last} were left out"


def _take_until_quotes_pair(lines: Lines, starts_row: Callable[[str], object]) -> bool:
    quotes = sum(line.count('"') for line in lines.taken)
    ahead = islice(lines, _LINES_AHEAD)
    while quotes % 2 and (line := next(ahead, None)) and not starts_row(line):
        quotes += line.count('"')
    return quotes % 2 == 0
