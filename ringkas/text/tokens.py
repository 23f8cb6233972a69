"""Tokenizing and case folding."""

import re
import unicodedata
from collections.abc import Iterator

from ringkas.text.layout import INVISIBLE, normalize
from ringkas.text.stemming import is_root, stem

# Combining marks, which `\w` leaves out: accents, and the vowel signs of Arabic, Indic, Thai and Javanese.
_MARKS = "\u0300-\u036f\u064b-\u065f\u0670\u0900-\u0963\u0e31-\u0e4e\ua980-\ua9c0"
_RUN = rf"[^\W_]++(?:[{_MARKS}{INVISIBLE}]++[^\W_]*+)*+"
_PART = re.compile(rf"{_RUN}(?:(?:(?<=\d)[.,:](?=\d)|(?<=\D)['’‘ʼ`´](?=[^\W\d])){_RUN})*+")
_SPACED_HYPHEN = re.compile(r" [-–] (?=(\w{1,30}))")
_PLAIN = str.maketrans("’‘ʼ`´‐‑–", "'''''---")
# Replaces ` - `. It has the same length, so offsets stay valid, but no space to split at.
_CLOSED_HYPHEN = "\u2060-\u2060"
_HYPHENS = frozenset({"-", "‐", "‑", "-\u2060"})

_BOUND_FIRST = frozenset({"se", "ke", "di", "ber", "ter", "me", "mem", "men", "meng", "non", "pra", "pro"})
_BOUND_LAST = frozenset({"nya", "ku", "mu", "an", "kan", "lah"})
_LONGEST_WORD = 60


def fold(word: str) -> str:
    """Lower case, with plain apostrophes, hyphens and letter shapes."""
    if word.isascii():
        return word.lower().replace("`", "'")
    plain = normalize(word.translate(_PLAIN))
    return (unicodedata.normalize("NFKC", plain) if len(plain) <= _LONGEST_WORD else plain).lower()


def word_spans(chunk: str) -> Iterator[tuple[int, int]]:
    """Where the words are in a stretch without spaces: `(Rp1.000),` holds one, `Jakarta-Bandung` two."""
    start = end = 0
    previous = ""
    for part in _PART.finditer(chunk):
        joined = previous and chunk[end : part.start()] in _HYPHENS and _one_word(previous, part[0])
        if not joined:
            if previous:
                yield start, end
            start = part.start()
        previous, end = part[0], part.end()
    if previous:
        yield start, end


def close_hyphens(text: str) -> str:
    """Make `buku - buku` and `ke - 13` one word again, without moving any character."""
    return _SPACED_HYPHEN.sub(_close_hyphen, text) if " - " in text else text


def _close_hyphen(found: re.Match[str]) -> str:
    left = found.string[max(found.start() - 30, 0) : found.start()].rpartition(" ")[2]
    is_dash = len(left) > 5 and not (left.isalpha() and found[1].isalpha())  # Jakarta - 5 orang
    return _CLOSED_HYPHEN if left.isalnum() and not is_dash and _one_word(left, found[1]) else found[0]


def _one_word(left: str, right: str) -> bool:
    """Whether a hyphen joins these into a word, rather than standing between two names or numbers."""
    left, right = fold(left), fold(right)
    if left[0].isdigit() or right[0].isdigit():
        return left[-1].isdigit() != right[0].isdigit() and (right[0].isdigit() or right in _BOUND_LAST)
    if len(left) == 1 or len(right) == 1 or left in _BOUND_FIRST or right in _BOUND_LAST:
        return True
    if max(len(left), len(right)) > _LONGEST_WORD:
        return False
    if left == right or is_root(f"{left}-{right}"):
        return True
    return min(len(left), len(right)) > 2 and (
        left[1:] in right or right[1:] in left or stem(left) == stem(right)
    )
