"""What the commands share that read many articles, from a file or from the store."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.file_notes import print_bad_rows
from interfaces.cli.filters import in_zone
from interfaces.cli.output import progress
from ringkas.errors import InputError
from storage.filters import Filters

if TYPE_CHECKING:
    from workers.context import Context
    from workers.experiments.datasets import Dataset

StoredOption = Annotated[
    bool, typer.Option("--stored", help="Use stored articles in place of a file; the filters choose which.")
]


def check_source(file: Path | None, stored: bool, filters: Filters, file_options: object = None) -> None:
    """`file_options` is anything that was given with --map or --system."""
    if stored == bool(file):
        raise InputError("give either a FILE of articles, or --stored")
    if file and filters != Filters():
        raise InputError("filters choose among stored articles; add --stored, and leave out the file")
    if stored and file_options:
        raise InputError("--map and --system name columns of a file; `ringkas export` writes one")


def open_store(filters: Filters) -> tuple["Context", Filters]:
    from workers.context import Context

    context = Context.open()
    return context, in_zone(filters, context.settings)


def refuse_overwriting(inputs: list[Path | None], outputs: list[Path | None]) -> None:
    seen = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in seen:
            raise InputError(f"{path} is named twice, and would be overwritten; choose another name")
        seen.add(path.resolve())


@contextmanager
def reading(dataset: "Dataset", description: str) -> Iterator[None]:
    """Show progress, and afterwards the rows that were left out: they may explain an error."""
    try:
        with progress(description) as dataset.advance:
            yield
    finally:
        print_bad_rows(dataset.skipped, "Skipped")
