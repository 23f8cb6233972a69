"""The formats of an export. Light, since settings and commands import it."""

from pathlib import Path
from typing import Literal, get_args

from ringkas.errors import InputError

FileFormat = Literal["jsonl", "csv", "xlsx"]
FORMATS: tuple[FileFormat, ...] = get_args(FileFormat)


def format_of(path: Path) -> FileFormat:
    for format in FORMATS:
        if path.suffix.lower() == f".{format}":
            return format
    raise InputError(f"{path}: end the name in .jsonl, .csv or .xlsx, or state the format")
