"""`ringkas evaluate summaries`."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.charts import ChartOption, save_bar_chart
from interfaces.cli.inputs import EncodingOption, MapOption, listed, parse_mapping
from interfaces.cli.output import Format, FormatOption, print_json, print_table, progress, warn
from interfaces.cli.summarize import LambdaOption, ProfileOption, SentencesOption, WordsOption
from ringkas.errors import InputError
from ringkas.summaries.options import METHODS, SummaryOptions

if TYPE_CHECKING:
    from ringkas.evaluation.summary_comparison import ArticleScores, MethodScores
    from workers.files.records import BadRow, Record

ROWS_SHOWN = 10


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Articles with references, in any format of `import`.")
    ],
    method: Annotated[
        list[str] | None,
        typer.Option("--method", "-m", help=f"{', '.join(METHODS)}. Repeatable. Default: all."),
    ] = None,
    sentences: SentencesOption = SummaryOptions.sentences,
    words: WordsOption = None,
    lambda_: LambdaOption = SummaryOptions.lambda_,
    profile: ProfileOption = SummaryOptions.profile,
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    format: FormatOption = Format.TEXT,
    chart: ChartOption = None,
) -> None:
    """Score summary methods against a file's references, with 95% confidence intervals.

    A `summary` column (text) gives ROUGE. An `extractive` column (sentence indices from 0, a list for each
    reference) gives precision, recall and F as well.
    """
    from ringkas.evaluation.summaries import MEASURES
    from ringkas.evaluation.summary_comparison import compare
    from workers.files.reading import read_corpus

    names = listed(method or ()) or METHODS
    runs = [SummaryOptions(name, sentences, words, None, lambda_, profile) for name in names]
    articles, skipped = _score(read_corpus(file, parse_mapping(mapping), encoding), runs)
    for row in skipped[:ROWS_SHOWN]:
        warn(f"Skipped {row}")
    if not articles:
        raise InputError(
            f"{file} has no article with a reference. Name their column with --map summary=HEADER."
        )
    if len(skipped) > ROWS_SHOWN:
        warn(f"Skipped {len(skipped)} rows in all; --format json lists them.")

    results = compare(articles)
    measures = {key: name for key, name in MEASURES.items() if key in results[runs[0].method].scores}
    title = f"Summaries of {file.name} (articles: {len(articles)})"
    if format is Format.JSON:
        print_json({"articles": len(articles), "methods": results, "skipped": skipped})
    else:
        _print(results, measures, title)
    if chart:
        bars = {
            method: {name: 100 * result.scores[key].mean for key, name in measures.items()}
            for method, result in results.items()
        }
        save_bar_chart(chart, title, bars)


def _score(
    rows: Iterable["Record | BadRow"], runs: Sequence[SummaryOptions]
) -> tuple[list["ArticleScores"], list["BadRow"]]:
    from ringkas.evaluation.summary_comparison import score_methods
    from workers.files.records import BadRow

    articles, skipped = [], []
    with progress("Scoring") as advance:
        for row in rows:
            advance(1)
            if isinstance(row, BadRow):
                skipped.append(row)
                continue
            try:
                articles.append(
                    score_methods(row.sentences or row.text, row.title, row.references, row.picks, runs)
                )
            except InputError as error:
                skipped.append(BadRow(row.file, row.row, str(error)))
    return articles, skipped


def _print(results: Mapping[str, "MethodScores"], measures: Mapping[str, str], title: str) -> None:
    rows = [
        (method, *(result.scores[key].show() for key in measures), round(result.scores["words"].mean))
        for method, result in results.items()
    ]
    print_table(("method", *measures.values(), "words"), rows, title)
    gains = [
        (method, *(result.over_lead[key].show(sign="+") for key in measures))
        for method, result in results.items()
        if result.over_lead
    ]
    if gains:
        print_table(("method", *measures.values()), gains, "Points over lead")
    counts = {name: next(iter(results.values())).scores[key].count for key, name in measures.items()}
    if len(set(counts.values())) > 1:
        warn(f"Precision, recall and F are of the {counts['F']} articles that have sentence indices.")
