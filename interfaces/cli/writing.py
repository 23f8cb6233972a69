"""What the commands that write a table share: their options, and a file or standard output."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.output import progress
from ringkas.errors import InputError

if TYPE_CHECKING:
    from storage.database import Database

Row = Mapping[str, object]


class FileFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    XLSX = "xlsx"


FileFormatOption = Annotated[
    FileFormat | None,
    typer.Option("--format", "-f", case_sensitive=False, help="Default: by the file's ending, or jsonl."),
]
OutputOption = Annotated[Path | None, typer.Option("--output", "-o", help="Default: standard output.")]


def choose_format(format: FileFormat | None, output: Path | None) -> str:
    from workers.settings.schedules import format_of

    if output and str(output) != "-":
        return format or format_of(output)
    if format is FileFormat.XLSX and sys.stdout.isatty():
        raise InputError("xlsx is not for a terminal; add --output FILE.xlsx")
    return format or FileFormat.JSONL


def write_out(
    database: "Database", rows: Iterable[Row], columns: Sequence[str], format: str, output: Path | None
) -> int:
    """Returns how many rows were written."""
    from workers.exporting import write_file
    from workers.files.writing import write_rows

    if output is None or str(output) == "-":
        return write_rows(rows, columns, format, sys.stdout.buffer)
    with progress("Writing") as advance:

        def counted() -> Iterator[Row]:
            for row in rows:
                yield row
                advance(1)

        return write_file(database, counted(), columns, format, output)
