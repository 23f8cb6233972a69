"""Normalizes characters and line breaks, to one paragraph per line."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

from ringkas.text.boilerplate import LINKS, RULES
from ringkas.text.frequencies import is_usually_capitalised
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
_CLOSING = re.compile(r"[,.;:?!](?![.\w])|\)|-[a-z]")
_PADDING = re.compile(r"(?<=\w) (?=[,.)](?: |$)|\.[A-Z][a-z]|\)[,.])|(?<=\() ")
_AGE = re.compile(r"\(\d\d?\) [a-z]")
_INITIALS = re.compile(r"\([a-z\d]{2,6}/[a-z\d]{2,6}\)")
_WRAP_WIDTHS = range(30, 133)
_MAX_LINK_WORDS = 5
_NEVER_JOINED = frozenset(cue for rule in RULES for cue in rule.cues)
_BEFORE_HEADLINE = frozenset(f"{cue}:" for rule in LINKS if rule.headline for cue in rule.cues)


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
    joins = [
        bool(line and following) and _continues(line, following, width) for line, following in pairwise(lines)
    ]
    if _has_links_on_own_lines(lines, joins):
        joins = [joined or at_link for joined, at_link in zip(joins, _breaks_at_links(lines), strict=True)]
    pieces = lines[:1]
    for joined, line in zip(joins, lines[1:], strict=True):
        pieces += (
            ("" if _CLOSING.match(line) or pieces[-1].endswith("(") else " ") if joined else "\n",
            line,
        )
    return "".join(pieces)


def tidy(text: str) -> str:
    """Single spaces, a blank line between paragraphs, and no ruled lines."""
    lines = [line.strip() for line in text.split("\n") if line.strip(" -_*=")]
    if "  " in text or " ," in text or " ." in text:
        lines = [_single_spaced(line) if _is_padded(line) else line for line in lines]
    return "\n\n".join(lines)


def _is_padded(line: str) -> bool:
    """Whether it has runs of spaces, or a space before a few marks. Tokenized text has one before all."""
    spaced = line.count(" ,") + line.count(" .")
    return "  " in line or (spaced > 0 and 2 * spaced < line.count(",") + line.count("."))


def _single_spaced(line: str) -> str:
    """Some scrapers pad each link with spaces, which also parts it from the punctuation beside it."""
    return _PADDING.sub("", " ".join(line.split()))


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
    if following[0] in ",.;)":
        return True
    if line.endswith(_FINAL):
        return line.endswith((',"', ",”")) and following[0].islower()
    # Scrapers put links and italics on their own lines, which leaves the words around them on short lines.
    if line in STOPWORDS or following in STOPWORDS or (following[0] == "(" and following[-1] != ")"):
        return True
    if following[0].islower():  # Unless both are bare items of a list.
        return line[0].isupper() or len(line) > 40 or following.endswith(_FINAL) or len(following) > 40
    return line.endswith((",", "(")) or line.rpartition(" ")[2] in STOPWORDS


def _is_link(line: str) -> bool:
    """Whether the line could be a link's text, or one word of it."""
    return len(line) > 1 and line.count(" ") < _MAX_LINK_WORDS and not line.endswith(_FINAL)


def _has_links_on_own_lines(lines: Sequence[str], joins: Sequence[bool]) -> bool:
    """Whether a short line is plainly inside a sentence. The dash of Detik's dateline gets one too."""
    pairs = compress(pairwise(lines), joins)
    return "-" in lines[:3] or any(_is_link(line) or _is_link(following) for line, following in pairs)


def _stands_alone(line: str) -> bool:
    """Whether it is empty, a ruled line, the writers' initials, or the cue of some boilerplate."""
    return not line.strip("-") or line in _NEVER_JOINED or bool(_INITIALS.fullmatch(line))


def _breaks_at_links(lines: Sequence[str]) -> Iterator[bool]:
    """For text that has links on their own lines, whether each line's sentence continues on the next.

    A line without closing punctuation does, unless it is a heading, a linked headline,
    a photo's credit or an item under a colon.
    """
    under_colon = in_sentence = False
    for before, line, following in zip(["", *lines], lines, lines[1:], strict=False):
        words = line.split()
        is_item = LIST_MARKER.match(following) and not _AGE.match(following)
        if line.endswith(_FINAL) or not words:
            under_colon, in_sentence = line.endswith(":"), False
        elif (
            is_item
            or _stands_alone(line)
            or _stands_alone(following)
            or before in _BEFORE_HEADLINE
            or "Foto: " in line
        ):
            in_sentence = False
        elif not in_sentence:
            is_name = _is_link(line) and is_usually_capitalised(words[-1])
            is_prose = any(word.islower() and word not in STOPWORDS for word in words)
            under_colon &= _is_link(line)
            # A heading does not stand directly after the dateline's dash.
            runs_into_next = is_name or before == "-" or following[0].islower() or following[0] in "?!:("
            if _is_link(line):
                in_sentence = not under_colon and (runs_into_next or _is_link(following))
            else:
                in_sentence = is_prose
        yield in_sentence
