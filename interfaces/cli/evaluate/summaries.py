"""`ringkas evaluate summaries`."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.charts import ChartOption
from interfaces.cli.datasets import StoredOption, check_source, open_store, reading
from interfaces.cli.evaluate.grids import SEVERAL, BaselineOption, SystemOption, numbers, whole_numbers
from interfaces.cli.evaluate.reporting import (
    OutputsOption,
    Reporter,
    TableFormat,
    TableFormatOption,
    command_line,
    tables_option,
)
from interfaces.cli.filters import with_filters
from interfaces.cli.inputs import EncodingOption, MapOption, listed, parse_mapping
from interfaces.cli.output import warn
from ringkas.errors import InputError
from ringkas.evaluation.summaries import MEASURES
from ringkas.summaries.options import METHODS, MMR_METHODS
from ringkas.topics.options import STEMMER_NAMES
from storage.filters import Filters

_TABLES = ("scores", "significance", "articles", "versions")


class Origin(StrEnum):
    IMPORTED = "imported"
    PUBLISHER = "publisher"


def _several(*flags: str, metavar: str, help: str) -> object:
    return typer.Option(
        *flags, metavar=metavar, help=f"{help} {SEVERAL if metavar == 'N' else 'Repeatable.'}"
    )


Values = list[str] | None


@with_filters
def command(
    filters: Filters,
    file: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="Articles with references, in any format of `import`."),
    ] = None,
    method: Annotated[
        Values, _several("--method", "-m", metavar="NAME", help=f"{', '.join(METHODS)}. Default: all.")
    ] = None,
    lambda_: Annotated[Values, _several("--lambda", metavar="N", help="From 0 to 1. Default: 0.85.")] = None,
    sentences: Annotated[
        Values, _several("--sentences", "-n", metavar="N", help="The length in sentences. Default: 3.")
    ] = None,
    words: Annotated[Values, _several("--words", "-w", metavar="N", help="The length in words.")] = None,
    stemmer: Annotated[
        Values,
        _several("--stemmer", metavar="NAME", help=f"{', '.join(STEMMER_NAMES)}. Default: the profile's."),
    ] = None,
    profile: Annotated[Values, _several("--profile", metavar="NAME", help="default or paper.")] = None,
    systems: SystemOption = None,
    baseline: BaselineOption = None,
    measure: Annotated[
        Values,
        _several("--measure", metavar="NAME", help=f"Show, test and chart only {', '.join(MEASURES)}."),
    ] = None,
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    format: TableFormatOption = TableFormat.TEXT,
    outputs: OutputsOption = None,
    tables: Annotated[Values, tables_option(_TABLES)] = None,
    chart: ChartOption = None,
    study: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Score against this study's respondents, in place of a file."),
    ] = None,
    stored: StoredOption = False,
    references: Annotated[
        Origin | None, typer.Option(help="With --stored: which references to use. Default: imported.")
    ] = None,
) -> None:
    """Score every combination of methods and settings against references, with paired significance.

    A `summary` column (text) gives ROUGE. An `extractive` column (sentence indices from 0, a list for each
    reference) gives precision, recall and F as well. Nothing is stored.
    """
    from ringkas.evaluation.summary_grid import SummaryGrid
    from workers.experiments.datasets import from_file
    from workers.experiments.summaries import run_summaries

    if study and (file or filters != Filters() or references):
        raise InputError("a study has its own articles and references; give --study with no file or filter")
    if references and not stored:
        raise InputError("--references goes with --stored; in a file, name their column with --map")
    check_source(file, stored or bool(study), filters, mapping or systems)
    reporter = Reporter(format, outputs, tables, chart, known=_TABLES, inputs=[file])
    methods = [one for name in listed(method or ["all"]) for one in (METHODS if name == "all" else [name])]
    grid = SummaryGrid(
        methods,
        numbers("--lambda", lambda_),
        whole_numbers("--sentences", sentences),
        whole_numbers("--words", words),
        listed(stemmer or ()),
        listed(profile or ()),
        systems or (),
    )
    if lambda_ and (without := [name for name in methods if name not in MMR_METHODS]):
        warn(f"--lambda does not apply to {', '.join(without)}.")
    if stemmer and "lead" in methods:
        warn("--stemmer does not apply to lead.")
    measures = list(dict.fromkeys(map(_measure, listed(measure or ()))))

    if file:
        dataset = from_file(file, parse_mapping(mapping), encoding, reserved=systems or ())
    else:
        from workers.experiments.stored import of_study, with_references

        context, chosen = open_store(filters)
        origin = references or Origin.IMPORTED
        dataset = of_study(context, study) if study else with_references(context, chosen, origin.value)
    with reading(dataset, "Scoring"):
        results = run_summaries(dataset, grid, command_line(), baseline, measures)
    reporter.report(results)


def _measure(name: str) -> str:
    key = re.sub("^rouge[-_]?", "rouge_", name.lower())
    if key not in MEASURES:
        raise InputError(f"there is no measure {name!r}; choose from {', '.join(MEASURES)}")
    return key
