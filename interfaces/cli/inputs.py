"""What commands read: one text from a file, a URL or standard input, and the options for reading files."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.output import warn
from ringkas.errors import InputError

SourceArgument = Annotated[
    str, typer.Argument(metavar="[FILE|URL]", help="A text or HTML file, or a link. Default: standard input.")
]
TitleOption = Annotated[
    str | None, typer.Option("--title", "-t", help="The headline. Default: the input's own, if it has one.")
]
EncodingOption = Annotated[
    str, typer.Option("--encoding", metavar="NAME", help="The text's encoding, such as cp1252 or utf-16.")
]
LocalOption = Annotated[bool, typer.Option("--local", help="Work in this process even with a broker set.")]
FOR_THE_WORKERS = ", for the Celery workers (with none running, add --local)"
ProcessesOption = Annotated[
    int | None,
    typer.Option(min=1, max=64, help="Analyse in so many processes. Default: by the cores and the articles."),
]
MapOption = Annotated[
    list[str] | None,
    typer.Option(
        "--map", metavar="FIELD=HEADER", help="The column that holds a field, as in text=Narasi. Repeatable."
    ),
]


def listed(values: Iterable[str]) -> list[str]:
    """Repeated options and lists with commas, alike."""
    return list(dict.fromkeys(part.strip() for value in values for part in value.split(",") if part.strip()))


def parse_mapping(pairs: Iterable[str] | None) -> dict[str, str]:
    """The values of `--map`, from field to header."""
    mapping: dict[str, str] = {}
    for pair in pairs or ():
        field, equals, header = (part.strip() for part in pair.partition("="))
        if not field or not equals:
            raise InputError(f"--map takes FIELD=HEADER, as in text=Narasi, not '{pair}'")
        if mapping.setdefault(field, header) != header:
            raise InputError(f"--map names two columns for {field}")
    return mapping


def read_input(source: str, title: str | None, encoding: str = "utf-8") -> tuple[str, str | None]:
    """The text and its title. `-` is standard input."""
    if source.lower().startswith(("http://", "https://")):
        from workers.ingestion.links import fetch_link

        article = fetch_link(source)
        return article.text, title or article.title

    from workers.files.documents import read_document
    from workers.files.reading import read_one

    try:
        if source != "-":
            record = read_one(Path(source), encoding, title)
        else:
            if sys.stdin.isatty():
                warn("Type or paste the text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
            record = read_document(source, sys.stdin.buffer, encoding, title=title)
    except InputError as error:
        raise InputError(f"{'standard input' if source == '-' else source}: {error}") from error
    return record.text, title or record.title
