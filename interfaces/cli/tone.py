"""`ringkas tone`."""

from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.inputs import EncodingOption, SourceArgument, TitleOption, read_input
from interfaces.cli.output import Format, FormatOption, print_json, say

ModelOption = Annotated[
    Path | None, typer.Option("--model", metavar="FILE", help="A model from `ringkas train --task tone`.")
]


def command(
    source: SourceArgument = "-",
    title: TitleOption = None,
    subject: Annotated[str | None, typer.Option(help="Give the tone towards this name.")] = None,
    model: ModelOption = None,
    encoding: EncodingOption = "utf-8",
    format: FormatOption = Format.TEXT,
) -> None:
    """Give one article's tone, with the sentence that decided. Nothing is stored."""
    from ringkas.tone.classifier import classify_tone, load_tone_model

    loaded = load_tone_model(model)
    result = classify_tone(*read_input(source, title, encoding), subject, loaded)
    if format is Format.JSON:
        print_json(result)
    elif result.evidence:
        say(f"{result.tone} ({result.confidence:.2f})\nDeciding sentence: {result.evidence}")
    else:
        cause = f"does not name {subject}, or is not Indonesian" if subject else "is not Indonesian"
        say(f"{result.tone} (the text {cause})")
