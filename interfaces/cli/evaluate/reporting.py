"""Where an experiment's results go: the terminal, files and a chart."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.charts import save_chart
from interfaces.cli.datasets import refuse_overwriting
from interfaces.cli.inputs import listed
from interfaces.cli.output import print_json, print_table, say, warn
from ringkas.errors import InputError
from workers.display.shell import for_shell

if TYPE_CHECKING:
    from workers.experiments.results import Results
    from workers.experiments.tables import ResultTable


class TableFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    MARKDOWN = "markdown"
    LATEX = "latex"


_ENDINGS = {
    ".csv": TableFormat.CSV,
    ".xlsx": TableFormat.XLSX,
    ".md": TableFormat.MARKDOWN,
    ".tex": TableFormat.LATEX,
}

TableFormatOption = Annotated[
    TableFormat, typer.Option("--format", "-f", case_sensitive=False, help="How to print.")
]
OutputsOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Save the tables: .xlsx, .csv, .md or .tex. Repeatable."
    ),
]


def tables_option(names: Sequence[str]) -> object:
    return typer.Option("--table", metavar="NAME", help=f"Only these: {', '.join(names)}. Repeatable.")


def command_line() -> str:
    return for_shell("ringkas", *sys.argv[1:])


class Reporter:
    """It checks the options when it is made, since the experiment that follows may take minutes."""

    def __init__(
        self,
        format: TableFormat,
        outputs: Sequence[Path] | None,
        tables: Sequence[str] | None,
        chart: Path | None,
        *,
        known: Sequence[str],
        inputs: list[Path | None],
    ) -> None:
        self._wanted, self._chart = listed(tables or ()), chart
        self._files = {path: _format_of(path) for path in outputs or ()}
        # `--format csv --output a.csv` asks for a file, not for CSV on the terminal too.
        self._format = TableFormat.TEXT if format in self._files.values() else format
        refuse_overwriting(inputs, [*self._files])
        if unknown := [name for name in self._wanted if name not in known]:
            raise InputError(f"there is no table {unknown[0]!r}; choose from {', '.join(known)}")
        if self._format is TableFormat.CSV and len(self._wanted) > 1:
            raise InputError("CSV holds one table; name one, or write a file for each with --output FILE.csv")
        if self._format is TableFormat.XLSX and sys.stdout.isatty():
            raise InputError("xlsx is not for a terminal; add --output FILE.xlsx")

    def report(self, results: "Results") -> None:
        from workers.experiments.saving import save_tables

        for remark in results.remarks:
            warn(remark)
        try:
            for path, format in self._files.items():
                warn(f"Wrote {', '.join(map(str, save_tables(self._tables(results, format), format, path)))}")
            if self._chart:
                save_chart(self._chart, results)
        finally:  # A file that cannot be written must not cost the results.
            self._print(results)

    def _print(self, results: "Results") -> None:
        from workers.experiments.saving import write_tables

        tables = self._tables(results, self._format)
        if self._format is TableFormat.JSON:
            print_json({one.name: one.as_objects() for one in tables} if self._wanted else results.reply)
        elif self._format is TableFormat.TEXT:
            for table in tables:
                headings, rows, numeric = table.for_reading()
                print_table(headings, rows, table.title, numeric)
                if table.note:
                    say(f"{table.note}\n")
            if not self._wanted and (more := [table.name for table in results.tables if table.appendix]):
                say(f"More with --table {','.join(more)}, or all with --output FILE.xlsx.")
        else:
            write_tables(
                tables[:1] if self._format is TableFormat.CSV else tables, self._format, sys.stdout.buffer
            )

    def _tables(self, results: "Results", format: TableFormat) -> list["ResultTable"]:
        if self._wanted:
            return [table for name in self._wanted for table in results.tables if table.name == name]
        whole = format in (TableFormat.CSV, TableFormat.XLSX)
        return [table for table in results.tables if table.rows and (whole or not table.appendix)]


def _format_of(path: Path) -> TableFormat:
    if path.suffix.lower() not in _ENDINGS:
        raise InputError(f"{path}: end the name in .xlsx, .csv, .md or .tex")
    return _ENDINGS[path.suffix.lower()]
