"""Boilerplate out, paragraphs kept."""

import re

_DATELINE = re.compile(
    r"^[^\n.!?]{0,40}(?:\( ?(?i:antara)[^)]{0,12}\)|(?i:\.com|\.co\.id|\.co)\b[^\n.]{0,30}?) ?[-–—]+ "
)
_LINE = re.compile(r"(?i)(?:baca(?: juga)?|pewarta|editor|penerjemah) ?:|copyright ©|advertisement$")


def clean(text: str, title: str | None = None) -> str:
    """The text without boilerplate, its paragraphs joined by a blank line."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    kept = (line for line in lines if line and line != title and not _LINE.match(line))
    return _DATELINE.sub("", "\n\n".join(kept))
