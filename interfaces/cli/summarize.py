"""`ringkas summarize`."""

from dataclasses import asdict
from textwrap import shorten
from typing import Annotated

import typer

from interfaces.cli.inputs import EncodingOption, SourceArgument, TitleOption, read_input
from interfaces.cli.output import Format, FormatOption, print_json, print_table, say, warn
from ringkas.summaries.options import METHODS, MMR_METHODS, SummaryOptions

SentencesOption = Annotated[int, typer.Option("--sentences", "-n", help="The length in sentences.")]
WordsOption = Annotated[
    int | None, typer.Option("--words", "-w", help="About this many words, in place of --sentences.")
]
LambdaOption = Annotated[
    float, typer.Option("--lambda", help="From 0 to 1: relevance weighed against not repeating.")
]
ProfileOption = Annotated[str, typer.Option("--profile", help="Preprocessing: default, or paper.")]


def command(
    source: SourceArgument = "-",
    title: TitleOption = None,
    method: Annotated[
        str, typer.Option("--method", "-m", help=f"One of {', '.join(METHODS)}.")
    ] = SummaryOptions.method,
    sentences: SentencesOption = SummaryOptions.sentences,
    words: WordsOption = None,
    query: Annotated[str | None, typer.Option("--query", "-q", help="Prefer sentences about this.")] = None,
    lambda_: LambdaOption = SummaryOptions.lambda_,
    profile: ProfileOption = SummaryOptions.profile,
    explain: Annotated[
        bool, typer.Option("--explain", help="Also show the MMR table of each round.")
    ] = False,
    encoding: EncodingOption = "utf-8",
    format: FormatOption = Format.TEXT,
) -> None:
    """Summarize one article. Nothing is stored."""
    from ringkas.summaries import explanation
    from ringkas.summaries.summarizer import summarize_document
    from ringkas.text.document import PROFILES, preprocess

    options = SummaryOptions(method, sentences, words, query, lambda_, profile)
    document = preprocess(*read_input(source, title, encoding), PROFILES[profile])
    summary = summarize_document(document, options)
    rounds = explanation.explain(document, options) if explain else []
    if not summary.indonesian:
        warn("This text does not look Indonesian.")
    if summary.note:
        warn(summary.note)
    if query and method not in MMR_METHODS:
        warn(f"{method} takes the same sentences, whatever the query.")
    if format is Format.JSON:
        print_json(asdict(summary) | ({"rounds": rounds} if explain else {}))
        return
    for number, candidates in enumerate(rounds, 1):
        rows = [
            (
                row.index, row.relevance, row.redundancy, row.score,
                ": ".join(filter(None, ("picked" if row.picked else "", row.note))),
                shorten(document.sentences[row.index].text, 60, placeholder="…"),
            )
            for row in candidates
        ]  # fmt: skip
        print_table(
            ("sentence", "relevance", "redundancy", "score", "outcome", "text"), rows, f"Round {number}"
        )
    say(summary.text)
