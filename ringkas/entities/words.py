"""The tagger's view of a text: its words, their offsets and their features."""

import re
from collections.abc import Mapping
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from ringkas.text.stopwords import STOPWORDS
from ringkas.text.wordlists import word_set

# The columns of what `Reader.read` returns. The first three are rows of the model's table.
WORD, SHAPE, PUNCTUATION, ROLE, WIDTH, INDENT, LENGTH = range(7)
FEATURES = 3
# Values of the `ROLE` column. A connector can be part of a name, but cannot begin one.
OTHER, CONNECTOR, CAPITALISED = range(3)

# Two empty words, so that the tagger never looks into the next sentence.
SEPARATOR = " \n \n "

_CONNECTORS = word_set("dan & of for and the de da del der dos van von bin binti al")
# These open many sentences and no names, so they are not worth tagging.
_FUNCTION_WORDS = word_set("Ia Dia Ini Itu Kami Kita Saya Pada Saat Jika Dan Tak Ada") | {
    word.title() for word in STOPWORDS - {"antara"} if len(word) > 4
}
_WORD = re.compile(r"(?:[^\W_]|&)+(?:(?:['’.`]|-(?=[a-z\d])|(?<=\b\w\w)(?<![A-Z]{2})-|(?<=\b\w)-)[^\W_]+)*")
_FRAMED_WORD = re.compile(r"([(\"“]?)([A-Za-z]+)([),.:\"”]{1,2})")
_ENCLITIC = re.compile(r"-(?:nya|lah|pun|an)$|(?<=gram|tter|book|Tube|kTok)nya$")
_MARKS = str.maketrans("“”‘’'[]–—;!?", '"""""()--,..')
_ROW = Struct("7i")
_MAX_CACHED = 100_000
_MAX_CACHED_LENGTH = 60


def shape(word: str) -> str:
    """A word's letter case and rough length."""
    if word.islower():
        return "x0" if word[0].isdigit() else "x"
    if word.isalpha():
        return ("Xx" if word.istitle() else "X" if word.isupper() else "xX") + str(min(len(word), 6))
    if not any(map(str.isalpha, word)):
        return f"0{min(len(word), 5)}" if word.isdigit() else "0.0"
    mark = next((mark for mark in ".-" if mark in word), "0" if any(map(str.isdigit, word)) else "'")
    return ("X" if word.isupper() else "Xx" if word[0].isupper() else "xX") + mark


class Reader(dict[str, bytes]):
    """Caches the packed rows of each stretch of text between spaces."""

    def __init__(self, rows: Mapping[str, int]) -> None:
        """`rows` maps the known words, and the features, which begin with a space, to rows of the table."""
        self.rows = rows
        self._plain = self._feature("known x"), self._feature("around |"), OTHER

    def read(self, text: str) -> NDArray[np.int32]:
        """A row for each word. The `WIDTH` of the words before it add up to where its `INDENT` starts."""
        return np.frombuffer(b"".join(map(self.__getitem__, text.split(" "))), np.int32).reshape(-1, 7)

    def __missing__(self, chunk: str) -> bytes:
        if chunk.isalpha():
            row = self.rows.get(chunk) if chunk.islower() and chunk not in _CONNECTORS else None
            # Most new chunks are ordinary words, which need no further look.
            plain = row and _ROW.pack(row, *self._plain, len(chunk) + 1, 0, len(chunk))
            packed = plain or self._pack(chunk, "|", len(chunk) + 1, 0)
        elif framed := _FRAMED_WORD.fullmatch(chunk):
            before, word, after = framed.groups()
            packed = self._pack(word, f"{before}|{after}".translate(_MARKS), len(chunk) + 1, len(before))
        else:
            packed = self._split(chunk)
        if len(chunk) <= _MAX_CACHED_LENGTH:
            if len(self) >= _MAX_CACHED:
                self.clear()
            self[chunk] = packed
        return packed

    def _split(self, chunk: str) -> bytes:
        """`(Jakarta-Bandung),` holds two words. The marks around each are one of its features."""
        marks = chunk.translate(_MARKS)
        words = list(_WORD.finditer(chunk))
        if not words:
            return _ROW.pack(0, self._feature(f"marks {marks[:1]}"), 0, OTHER, len(chunk) + 1, 0, 0)
        packed = []
        done = 0
        for word in words:
            start, end = word.span()
            following = len(chunk) + 1 if word is words[-1] else end
            around = (
                f"{marks[max(start - 1, 0) : start]}|{marks[end : end + 2 if following > end else end + 1]}"
            )
            packed.append(self._pack(word[0], around, following - done, start - done))
            done = following
        return b"".join(packed)

    def _pack(self, word: str, around: str, width: int, indent: int) -> bytes:
        rows = self.rows
        if "-" in word or word.endswith("nya"):
            word = _ENCLITIC.sub("", word)
        lower = word.lower()
        if row := rows.get(word):
            source = "known"
        elif row := rows.get(word.title()):
            source = "title"
        elif row := rows.get(lower):
            source = "lower"
        else:
            row, source = (
                self._feature(f"ending {lower[-3:]}") or self._feature(f"ending {lower[-2:]}"),
                "new",
            )
        if word != lower:
            role = CONNECTOR if word in _FUNCTION_WORDS else CAPITALISED
        else:
            role = CONNECTOR if word in _CONNECTORS or word.isdigit() or word.startswith("al-") else OTHER
        features = row, self._feature(f"{source} {shape(word)}"), self._feature(f"around {around}")
        return _ROW.pack(*features, role, width, indent, len(word))

    def _feature(self, name: str) -> int:
        return self.rows.get(f" {name}", 0)
