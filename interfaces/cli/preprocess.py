"""`ringkas preprocess`: what each step makes of a text."""

from typing import Annotated

import typer

from interfaces.cli.inputs import SourceArgument, TitleOption, read_input
from interfaces.cli.output import Format, FormatOption, print_json, say, warn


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
        str | None,
        typer.Option(metavar="FILE", help="Filter out the words in this file instead of the usual."),
    ] = None,
    keep: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Keep only the words in this file, and their affixed forms."),
    ] = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Show a text after each step: cleaning, sentences, case folding, tokens, filtering and stemming."""
    from ringkas.text.profiles import build_profile
    from ringkas.text.steps import trace

    lists = [None if path is None else read_input(path, None)[0] for path in (stopwords, keep)]
    options = build_profile(profile, stemmer, *lists)
    steps = trace(*read_input(source, title), options)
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
