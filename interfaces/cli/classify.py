"""`ringkas classify`."""

from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.inputs import EncodingOption, SourceArgument, TitleOption, read_input
from interfaces.cli.output import Format, FormatOption, print_json, print_table, say, warn
from ringkas.topics.options import OTHER

TOPICS_SHOWN = 5


def command(
    source: SourceArgument = "-",
    title: TitleOption = None,
    model: Annotated[
        Path | None,
        typer.Option(
            "--model", metavar="FILE", help="A model from `ringkas train`. Default: the shipped one."
        ),
    ] = None,
    encoding: EncodingOption = "utf-8",
    format: FormatOption = Format.TEXT,
) -> None:
    """Give one article's topic, with the words that decided. Nothing is stored.

    The topic is `lainnya` where none of the model's is likely.
    """
    from ringkas.topics.classifier import classify, load_model

    loaded = load_model(model)
    text, title = read_input(source, title, encoding)
    result = classify(text, title, loaded)
    if not result.indonesian:
        warn("This text does not look Indonesian.")
    if format is Format.JSON:
        print_json(result)
        return
    say(f"{OTHER} (no topic fits)" if result.topic == OTHER else f"{result.topic} ({result.confidence:.2f})")
    if second := result.second_topic:
        say(f"Second topic: {second} ({result.probabilities[second]:.2f})")
    if result.evidence:
        say(f"Deciding words: {', '.join(result.evidence)}")
    say()
    ranked = sorted(result.probabilities.items(), key=lambda entry: -entry[1])
    print_table(("topic", "probability"), ranked[:TOPICS_SHOWN])
