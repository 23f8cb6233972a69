"""Writing stored articles to a stream or a file."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from storage import exports
from storage.atomic import replacing
from storage.database import Database, now
from storage.filters import Filters
from workers.files.writing import write_rows
from workers.settings.schedules import format_of


def export(
    database: Database,
    filters: Filters,
    format: str,
    stream: BinaryIO,
    advance: Callable[[int], None] | None = None,
) -> int:
    """Returns how many articles were written."""
    filters = filters.pinned(now())

    def rows() -> Iterator[dict[str, Any]]:
        for row in exports.rows(database, filters):
            yield row
            if advance:
                advance(1)

    # Only JSON can hold an imported file's own sentence split, and the picks that count in it.
    columns = (*exports.COLUMNS, "sentences", "extractive") if format == "jsonl" else exports.COLUMNS
    return write_rows(rows(), columns, format, stream)


def export_file(
    database: Database,
    filters: Filters,
    format: str | None,
    path: Path,
    advance: Callable[[int], None] | None = None,
) -> int:
    """An earlier file of that name stays as it is until the new one is whole."""
    format = format or format_of(path)
    database.refuse_as_target(path)
    if path.exists() and not (path.is_file() or path.is_dir()):  # a pipe or a device cannot be replaced
        with path.open("wb") as stream:
            return export(database, filters, format, stream, advance)
    with replacing(path) as partial, partial.open("wb") as stream:
        return export(database, filters, format, stream, advance)
