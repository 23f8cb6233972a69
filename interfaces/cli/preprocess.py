"""`ringkas preprocess`: what each step makes of a text."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.datasets import StoredOption, check_source, open_store, reading, refuse_overwriting
from interfaces.cli.filters import with_filters
from interfaces.cli.inputs import (
    EncodingOption,
    MapOption,
    SourceArgument,
    TitleOption,
    parse_mapping,
    read_input,
)
from interfaces.cli.output import print_json, say, warn
from ringkas.errors import InputError
from ringkas.messages import counted
from storage.filters import Filters

if TYPE_CHECKING:
    from ringkas.text.profiles import Profile
    from ringkas.text.steps import Steps
    from workers.experiments.datasets import Dataset


class StepsFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


class Unit(StrEnum):
    ARTICLE = "article"
    SENTENCE = "sentence"


def _word_list(help: str) -> object:
    return typer.Option(metavar="FILE", exists=True, dir_okay=False, help=help)


@with_filters
def command(
    filters: Filters,
    source: SourceArgument = "-",
    title: TitleOption = None,
    profile: Annotated[
        str,
        typer.Option(help="default, or paper: only the letters a-z, names stemmed, the first root found."),
    ] = "default",
    stemmer: Annotated[
        str | None, typer.Option(help="nazief-adriani, first-match, porter or none. Default: the profile's.")
    ] = None,
    stopwords: Annotated[
        Path | None, _word_list("Filter out the words in this file instead of the usual.")
    ] = None,
    keep: Annotated[
        Path | None, _word_list("Keep only the words in this file, and their affixed forms.")
    ] = None,
    encoding: EncodingOption = "utf-8",
    format: Annotated[
        StepsFormat, typer.Option("--format", "-f", case_sensitive=False, help="How to print.")
    ] = StepsFormat.TEXT,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Save a table of every article: .xlsx, .csv or .jsonl."
        ),
    ] = None,
    per: Annotated[Unit | None, typer.Option(help="What the table has a row for. Default: article.")] = None,
    mapping: MapOption = None,
    stored: StoredOption = False,
) -> None:
    """Show a text after each step, from cleaning to stemming.

    With --output or --format csv, take a whole file or folder of articles, and give each step a column.
    """
    from ringkas.text.profiles import build_profile
    from ringkas.text.steps import trace

    lists = [None if path is None else _read_list(path, encoding) for path in (stopwords, keep)]
    options = build_profile(profile, stemmer, *lists)
    if output or format is StepsFormat.CSV:
        from workers.experiments.datasets import from_file

        file = None if source == "-" else Path(source)
        check_source(file, stored, filters, mapping)
        refuse_overwriting([file], [output])
        if output and format not in (StepsFormat.TEXT, output.suffix.lower().removeprefix(".")):
            raise InputError("the ending of --output chooses the format; leave out --format")
        if title:
            raise InputError("--title is for one text; a table takes each article's own")
        dataset = from_file(file, parse_mapping(mapping), encoding) if file else _stored(filters)
        _write_table(dataset, options, per is Unit.SENTENCE, output)
        return
    if stored or per or mapping or filters != Filters():
        raise InputError("these options are for a table of many articles; add --output FILE.xlsx")
    steps = trace(*read_input(source, title, encoding), options)
    if not steps.indonesian:
        warn("This text does not look Indonesian.")
    if format is StepsFormat.JSON:
        print_json(steps)
    else:
        _print_steps(steps)


def _stored(filters: Filters) -> "Dataset":
    from workers.experiments.stored import analysed

    return analysed(*open_store(filters))


def _write_table(dataset: "Dataset", profile: "Profile", by_sentence: bool, output: Path | None) -> None:
    from workers.experiments.steps import ARTICLE_COLUMNS, SENTENCE_COLUMNS, step_rows
    from workers.files.writing import save_rows, write_rows

    columns = SENTENCE_COLUMNS if by_sentence else ARTICLE_COLUMNS
    with reading(dataset, "Preprocessing"):
        rows = step_rows(dataset, profile, by_sentence)
        if output:
            save_rows(rows, columns, output)
            warn(f"{counted(dataset.used)} written to {output}")
        else:
            write_rows(rows, columns, "csv", sys.stdout.buffer)


def _print_steps(steps: "Steps") -> None:
    say(f"Cleaned\n{steps.cleaned}")
    labelled = [(f"Sentence {n}", sentence) for n, sentence in enumerate(steps.sentences, start=1)]
    for label, sentence in [("Title", steps.title), *labelled]:
        if sentence:
            say(f"\n{label}\n  text      {sentence.text}\n  folded    {sentence.folded}")
            for step in ("tokens", "filtered", "stems"):
                say(f"  {step:10}{' | '.join(getattr(sentence, step))}")


def _read_list(path: Path, encoding: str) -> str:
    from workers.files.streams import BYTE_ORDER_MARK, check_decoded, decoding

    try:
        with decoding(path.open("rb"), encoding) as text:
            words = text.read().removeprefix(BYTE_ORDER_MARK)
        check_decoded(words, encoding)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return words
