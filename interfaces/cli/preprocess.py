"""`ringkas preprocess`: what each step makes of a text."""

from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.inputs import EncodingOption, SourceArgument, TitleOption, read_input
from interfaces.cli.output import Format, FormatOption, print_json, say, warn
from ringkas.errors import InputError


def _word_list(help: str) -> object:
    return typer.Option(metavar="FILE", exists=True, dir_okay=False, help=help)


def command(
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
    output: FormatOption = Format.TEXT,
) -> None:
    """Show a text after each step, from cleaning to stemming."""
    from ringkas.text.profiles import build_profile
    from ringkas.text.steps import trace

    lists = [None if path is None else _read_list(path, encoding) for path in (stopwords, keep)]
    options = build_profile(profile, stemmer, *lists)
    steps = trace(*read_input(source, title, encoding), options)
    if not steps.indonesian:
        warn("This text does not look Indonesian.")
    if output is Format.JSON:
        print_json(steps)
        return

    say(f"Cleaned\n{steps.cleaned}")
    labelled = [(f"Sentence {n}", sentence) for n, sentence in enumerate(steps.sentences, start=1)]
    for label, sentence in [("Title", steps.title), *labelled]:
        if sentence:
            say(f"\n{label}\n  text      {sentence.text}\n  folded    {sentence.folded}")
            for step in ("tokens", "filtered", "stems"):
                say(f"  {step:10}{' | '.join(getattr(sentence, step))}")


def _read_list(path: Path, encoding: str) -> str:
    from workers.files.streams import BYTE_ORDER_MARK, decoding

    try:
        with decoding(path.open("rb"), encoding) as text:
            return text.read().removeprefix(BYTE_ORDER_MARK)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
