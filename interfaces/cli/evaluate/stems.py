"""`ringkas evaluate stems`."""

from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.charts import ChartOption
from interfaces.cli.evaluate.reporting import (
    OutputsOption,
    Reporter,
    TableFormat,
    TableFormatOption,
    command_line,
    tables_option,
)
from interfaces.cli.file_notes import print_bad_rows
from interfaces.cli.inputs import EncodingOption, MapOption, listed, parse_mapping
from ringkas.errors import InputError

_TABLES = ("scores", "words", "versions")


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A table of word, root and, optionally, count.")
    ],
    methods: Annotated[
        list[str] | None,
        typer.Option(
            "--method", "-m", help="nazief-adriani, first-match, porter or none; repeatable. [default: all]"
        ),
    ] = None,
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    format: TableFormatOption = TableFormat.TEXT,
    outputs: OutputsOption = None,
    tables: Annotated[list[str] | None, tables_option(_TABLES)] = None,
    chart: ChartOption = None,
) -> None:
    """Score the stemmers on words whose roots are known."""
    from ringkas.text.stemming import STEMMERS
    from workers.experiments.stems import read_gold, run_stems

    names = listed(methods or ()) or list(STEMMERS)
    if unknown := names - STEMMERS.keys():
        raise InputError(f"There is no stemmer {min(unknown)!r}. Choose from {', '.join(STEMMERS)}.")
    reporter = Reporter(format, outputs, tables, chart, known=_TABLES, inputs=[file])
    gold, skipped = read_gold(file, parse_mapping(mapping), encoding)
    print_bad_rows(skipped)
    reporter.report(run_stems(file.name, gold, len(skipped), names, command_line()))
