"""A digest's formats and size limits, kept apart so that settings and commands import them quickly."""

from enum import StrEnum
from pathlib import Path

from ringkas.errors import InputError

MOST_STORIES = 200
MOST_SENTENCES = 10


class DigestFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"


_ENDINGS = {".txt": "text", ".md": "markdown", ".html": "html", ".htm": "html", ".json": "json"}


def format_of(path: Path) -> DigestFormat:
    if path.suffix.lower() not in _ENDINGS:
        raise InputError(f"{path}: end the name in .html, .md, .txt or .json, or state the format")
    return DigestFormat(_ENDINGS[path.suffix.lower()])
