"""Telling the user how files were read, and which of their rows were left out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from interfaces.cli.output import first_few, warn
from workers.display.shell import for_shell

if TYPE_CHECKING:
    from workers.files.layout import TableLayout
    from workers.files.records import BadRow


def print_layouts(layouts: Iterable["TableLayout"]) -> None:
    """Files that were read alike share one note."""
    files = defaultdict(list)
    for layout in layouts:
        files[_describe(layout)].append(layout.file)
    for description, names in files.items():
        warn(f"{first_few(names, 1)}:\n{description}")


def _describe(layout: "TableLayout") -> str:
    columns = (
        field if header == field else f"{header!r} as {field}" for header, field in layout.columns.items()
    )
    lines = [f"Read: {', '.join(columns)}"]
    if layout.unread:
        lines.append(f"Not read: {', '.join(map(repr, layout.unread))}")
    for field, header in layout.suggestions().items():
        lines.append(
            f"If {header!r} holds the {field}, import again with --map {for_shell(f'{field}={header}')}"
        )
    if layout.assumed_day_first:
        lines.append(
            f"Dates such as {layout.assumed_day_first!r} were read day first, as none in the file shows the "
            "order. If the month comes first, import again with --date-order month-first"
        )
    return "\n".join(f"  {line}" for line in lines)


def print_bad_rows(bad_rows: Iterable["BadRow"], verb: str = "Left out") -> None:
    """Rows with the same cause share a line, and the advice after a cause's semicolon is given once."""
    by_cause = defaultdict(list)
    for bad in bad_rows:
        by_cause[bad.file, bad.cause].append(bad)
    advised = set()
    for (file, cause), (first, *others) in by_cause.items():
        problem, _, advice = cause.partition("; ")
        rows = [bad.row for bad in (first, *others) if bad.row]
        place = f"{file}, rows {_ranges(rows)}" if len(rows) > 1 else first.place
        warn(f"{verb}: {place}: {problem if advice in advised else cause}")
        advised.add(advice)


def _ranges(numbers: Sequence[int]) -> str:
    """As in "2-5, 9"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
