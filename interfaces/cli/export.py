import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.output import progress, warn
from ringkas.errors import InputError
from storage.filters import Filters


class FileFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    XLSX = "xlsx"


@with_filters
def command(
    filters: Filters,
    format: Annotated[
        FileFormat | None,
        typer.Option("--format", "-f", case_sensitive=False, help="Default: by the file's ending, or jsonl."),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: standard output.")] = None,
) -> None:
    """Write analysed articles as JSON Lines, CSV or xlsx."""
    from workers.context import Context
    from workers.exporting import export, export_file

    context = Context.open()
    filters = in_zone(filters, context.settings)
    if output and str(output) != "-":
        with progress("Exporting") as advance:
            count = export_file(context.database, filters, format, output, advance)
        warn(f"{count:,} articles written to {output}")
    elif format is FileFormat.XLSX and sys.stdout.isatty():
        raise InputError("xlsx is not for a terminal; add --output FILE.xlsx")
    else:
        export(context.database, filters, format or "jsonl", sys.stdout.buffer)
