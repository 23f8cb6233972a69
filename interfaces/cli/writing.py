"""What the commands that write a table share: their options, and a file or standard output."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.output import progress
from ringkas.errors import InputError
from workers.files.formats import FileFormat, format_of

if TYPE_CHECKING:
    from storage.database.connection import Database

Row = Mapping[str, object]


FileFormatOption = Annotated[
    FileFormat | None,
    typer.Option("--format", "-f", case_sensitive=False, help="Default: by the file's ending, or jsonl."),
]
OutputOption = Annotated[Path | None, typer.Option("--output", "-o", help="Default: standard output.")]


def choose_format(format: FileFormat | None, output: Path | None) -> FileFormat:
    if output and str(output) != "-":
        return format or format_of(output, ", or state the format")
    if format == "xlsx" and sys.stdout.isatty():
        raise InputError("xlsx is not for a terminal; add --output FILE.xlsx")
    return format or "jsonl"


def write_out(
    database: "Database", rows: Iterable[Row], columns: Sequence[str], format: FileFormat, output: Path | None
) -> int:
    """Returns how many rows were written."""
    from workers.actions.exporting import output_file
    from workers.files.writing import write_rows

    if output is None or str(output) == "-":
        return write_rows(rows, columns, format, sys.stdout.buffer)
    with progress("Writing") as advance, output_file(database, output) as stream:

        def counted() -> Iterator[Row]:
            for row in rows:
                yield row
                advance(1)

        return write_rows(counted(), columns, format, stream)
