"""Normalizes characters and line breaks, to one paragraph per line."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from ringkas.text.stopwords import STOPWORDS

# For use inside a character class: soft hyphen, zero-width characters, direction marks, byte order mark.
INVISIBLE = "\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
LIST_MARKER = re.compile(r"(?:[-–•●▪◦*·]|\(?(?:\d{1,2}|[a-z]) ?[.)]) ")

_UNPRINTABLE = re.compile(
    f"[\x00-\x09\x0b-\x1f\x7f-\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ud800-\udfff{INVISIBLE}]"
)
_ACCENTED = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,64}")
_LINE_ENDS = "\r\x0b\x0c\x85\u2028\u2029"
_FINAL = tuple('.!?…:"”')
_WRAP_WIDTHS = range(30, 133)


def normalize(text: str) -> str:
    """Composed accents, one kind of space and of line end, and no control or zero-width characters."""
    # Replacing the two common cases first lets most texts skip the slower pattern.
    text = text.replace("\xa0", " ").replace("\t", " ")
    if not text.replace("\n", "").isprintable():
        text = _UNPRINTABLE.sub(_plain, text.replace("\r\n", "\n"))
    if unicodedata.is_normalized("NFC", text):
        return text
    # In short pieces, because sorting a run of combining marks takes quadratic time.
    return _ACCENTED.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def _plain(found: re.Match[str]) -> str:
    character = found[0]
    if character in _LINE_ENDS:
        return "\n"
    if character == "\u200d" and unicodedata.category(found.string[found.start() - 1]) in ("So", "Sk"):
        return character  # It joins two emoji into one.
    return " " if character.isspace() else ""


def unwrap(text: str) -> str:
    """Join the lines that break a sentence. Headings and list items keep a line of their own."""
    lines = [line.strip() for line in text.split("\n")]
    width = _wrap_width(lines)
    pieces = lines[:1]
    for line, following in pairwise(lines):
        pieces += (" " if line and following and _continues(line, following, width) else "\n", following)
    return "".join(pieces)


def tidy(text: str) -> str:
    """Single spaces, a blank line between paragraphs, and no ruled lines."""
    lines = [line.strip() for line in text.split("\n") if line.strip(" -_*=")]
    return "\n\n".join([" ".join(line.split()) if "  " in line else line for line in lines])


def _wrap_width(lines: Sequence[str]) -> int | None:
    """The column at which the text was wrapped, if it was."""
    width = max(map(len, lines))
    if width not in _WRAP_WIDTHS:
        return None
    broken = [
        following
        for line, following in pairwise(lines)
        if following and _is_full(line, following, width) and not line.endswith(_FINAL)
    ]
    # Headings and list items also end without a stop, but they are followed by a capital.
    return width if any(line[0].islower() and not LIST_MARKER.match(line) for line in broken) else None


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + len(following.partition(" ")[0]) >= 0.85 * width


def _continues(line: str, following: str, width: int | None) -> bool:
    if LIST_MARKER.match(following):
        return False
    if width and _is_full(line, following, width):
        return not line.endswith(":")
    if following[0] in ",.;":
        return True
    if line.endswith(_FINAL):
        return line.endswith((',"', ",”")) and following[0].islower()
    # Scrapers put links and italics on their own lines, which leaves the words around them on short lines.
    if line in STOPWORDS or following in STOPWORDS or (following[0] == "(" and following[-1] != ")"):
        return True
    if following[0].islower():  # Unless both are bare items of a list.
        return line[0].isupper() or len(line) > 40 or following.endswith(_FINAL) or len(following) > 40
    return line.endswith(",") or line.rpartition(" ")[2] in STOPWORDS
