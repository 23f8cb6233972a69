"""Writing stored rows to a file."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from storage import exports
from storage.atomic import replacing
from storage.database import Database
from workers.files.writing import write_rows


def article_columns(format: str) -> tuple[str, ...]:
    """Only JSON can hold an imported file's own sentence split, and the picks that count in it."""
    return (*exports.COLUMNS, "sentences", "extractive") if format == "jsonl" else exports.COLUMNS


def write_file(
    database: Database, rows: Iterable[Mapping[str, object]], columns: Sequence[str], format: str, path: Path
) -> int:
    """Returns how many rows were written. An earlier file of that name stays until the new one is whole."""
    database.refuse_as_target(path)
    if path.exists() and not (path.is_file() or path.is_dir()):  # a pipe or a device cannot be replaced
        with path.open("wb") as stream:
            return write_rows(rows, columns, format, stream)
    with replacing(path) as partial, partial.open("wb") as stream:
        return write_rows(rows, columns, format, stream)
