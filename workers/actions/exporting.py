"""Writing what is stored to a file."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from ringkas.atomic import replacing
from storage.archive import exports
from storage.database.connection import Database
from workers.files.formats import FileFormat


def article_columns(format: FileFormat) -> tuple[str, ...]:
    """Only JSON can hold an imported file's own sentence split, and the picks that count in it."""
    return (*exports.COLUMNS, "sentences", "extractive") if format == "jsonl" else exports.COLUMNS


@contextmanager
def output_file(database: Database, path: Path) -> Iterator[BinaryIO]:
    """An earlier file of that name stays until the new one is whole. A pipe or a device is written to."""
    database.refuse_as_target(path)
    special = path.exists() and not (path.is_file() or path.is_dir())
    with nullcontext(path) if special else replacing(path) as target, target.open("wb") as stream:
        yield stream
