"""The one text that `summarize`, `classify` and `preprocess` work on: a file, a URL or standard input."""

import sys
from pathlib import Path
from typing import Annotated

import typer

SourceArgument = Annotated[
    str, typer.Argument(metavar="[FILE|URL]", help="A text or HTML file, or a link. Default: standard input.")
]
TitleOption = Annotated[
    str | None, typer.Option("--title", "-t", help="The headline, if the input has none.")
]


def read_input(source: str, title: str | None) -> tuple[str, str | None]:
    """The text and its title. `-` is standard input."""
    return (sys.stdin.read() if source == "-" else Path(source).read_text()), title
