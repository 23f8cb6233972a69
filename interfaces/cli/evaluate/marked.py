"""Reads files of texts in which names or quotations are marked."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from interfaces.cli.file_notes import print_bad_rows
from ringkas.errors import InputError

Mark = TypeVar("Mark")
Found = TypeVar("Found")


def compare_rows(
    file: Path,
    headers: Sequence[str],
    read_mark: Callable[[object, str], Mark],
    find: Callable[[str, str | None], Found],
    mapping: dict[str, str],
    encoding: str,
) -> tuple[list[tuple[list[Mark], Found]], int]:
    """Each usable row's marks and findings, and how many other rows were named in a warning and left out.

    `headers` are the names of the column of marks, the usual one first.
    """
    from workers.files.headers import Schema
    from workers.files.reading import read_rows
    from workers.files.records import BadRow
    from workers.files.values import as_list, as_text

    field = headers[0]
    columns = {"text": ("teks", "isi", "sentence", "kalimat"), "title": ("judul",), field: headers}
    pairs, skipped = [], []
    for row in read_rows(file, Schema(columns, (field,), mapping), encoding=encoding):
        if not isinstance(row, BadRow):
            text, cell = row.fields.get("text"), row.fields.get(field)
            marks = as_list(cell) if cell else []
            try:
                if not isinstance(text, str) or not text.strip():
                    raise InputError("a row needs a text")
                if marks is None:
                    raise InputError(f"{field} must be a list, written as JSON")
                pairs.append(
                    ([read_mark(mark, text) for mark in marks], find(text, as_text(row.fields.get("title"))))
                )
                continue
            except InputError as error:
                row = row.refused(error)
        if row.row is None:
            raise InputError(str(row))
        skipped.append(row)
    print_bad_rows(skipped)
    if not any(marks for marks, _ in pairs):
        raise InputError(f"{file} has no usable row with {field}")
    return pairs, len(skipped)
