"""What commands print: text that stays text, tables, JSON and progress."""

import dataclasses
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from enum import StrEnum
from typing import Annotated

import typer

from workers.display.controls import escaped_json, printable

_LONGEST_WHOLE_WORD = 16  # a narrow table breaks links, but not its headings or figures


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", "-f", case_sensitive=False, help="How to print.")]


def say(text: str = "") -> None:
    """Print a result."""
    print(printable(text))


def warn(text: str) -> None:
    """Print a remark, apart from the results."""
    print(printable(text), file=sys.stderr)


def first_few(names: Sequence[str], most: int = 10) -> str:
    """As in "a, b and 3 more"."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def print_json(data: object) -> None:
    """Print dicts, lists, dataclasses and dates as one JSON document."""
    document = json.dumps(data, default=_plain, ensure_ascii=False, indent=2)
    print(escaped_json(document))


def _plain(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    raise TypeError(f"{type(value).__name__} has no JSON form")


def print_table(
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    title: str | None = None,
    numeric: Sequence[bool] = (),
) -> None:
    """Print a table. Numbers align right, floats get three decimals and None is a dash.

    `numeric` says which columns hold numbers, where the cells are already formatted.
    """
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    heading = Text(printable(title), style="bold") if title else None
    table = Table(title=heading, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for position, name in enumerate(columns):
        right = numeric[position] if numeric else any(isinstance(row[position], int | float) for row in rows)
        words = " ".join([name, *(_cell(row[position]) for row in rows)]).split()
        table.add_column(
            Text(printable(name)),
            justify="right" if right else "left",
            overflow="fold",
            min_width=min(max(map(len, words), default=0), _LONGEST_WHOLE_WORD),
        )
    for row in rows:
        table.add_row(*(Text(_cell(value)) for value in row))
    Console(width=None if sys.stdout.isatty() else 160).print(table, "", crop=False)


def _cell(value: object) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" if isinstance(value, float) else printable(str(value))


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a bar on a terminal's standard error; yields the function that advances it."""
    if not sys.stderr.isatty():
        yield lambda count: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(printable(description)), total=total)
        yield lambda count: bar.advance(task, count)
