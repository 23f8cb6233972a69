"""Choices about files. It imports nothing heavy, since settings and commands import it."""

from enum import StrEnum
from pathlib import Path
from typing import Literal, get_args

from ringkas.errors import InputError

FileFormat = Literal["jsonl", "csv", "xlsx"]
FORMATS: tuple[FileFormat, ...] = get_args(FileFormat)


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def format_of(path: Path, alternative: str = "") -> FileFormat:
    for format in FORMATS:
        if path.suffix.lower() == f".{format}":
            return format
    raise InputError(f"{path}: end the name in .jsonl, .csv or .xlsx{alternative}")
