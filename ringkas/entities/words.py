"""The tagger's view of a text: its words, their offsets and their features."""

import re
from collections.abc import Sequence
from functools import lru_cache
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from ringkas.text.stopwords import STOPWORDS
from ringkas.text.wordlists import word_set

Words = NDArray[np.int32]

# The columns of what `Reader.read` returns. The features are rows of the model's table.
ROLE, LENGTH, WORD, SHAPE, PUNCTUATION, INDENT, WIDTH = range(7)
FEATURES = slice(WORD, PUNCTUATION + 1)
# Values of the `ROLE` column. A connector can be part of a name, but cannot begin one.
OTHER, CONNECTOR, CAPITALISED = range(3)

# Two empty words, so that the tagger never looks into the next sentence.
SEPARATOR = " \n \n "

_CONNECTORS = (
    word_set("dan & of for and the de da del der dos van von bin binti al")
    # These open many sentences and no names, so they are not worth tagging.
    | word_set("Ia Dia Ini Itu Kami Kita Saya Pada Saat Jika Dan Tak Ada")
    | {word.title() for word in STOPWORDS - {"antara"} if len(word) > 4}
)
_WORD = re.compile(r"(?:[^\W_]|&)+(?:(?:['’.`]|-(?=[a-z\d])|(?<=\b\w\w)(?<![A-Z]{2})-|(?<=\b\w)-)[^\W_]+)*")
ENCLITIC = re.compile(r"-(?:nya|lah|pun|an)$|(?<=gram|tter|book|Tube|kTok)nya$")
_USUAL_MARKS = '.,:()"“”'
_MARKS = str.maketrans("“”‘’'[]–—;!?", '"""""()--,..')
# A packed word is the columns that depend on its spelling, and then those that depend on its surroundings.
_SPELLING, _SURROUNDINGS = Struct("4i"), Struct("3i")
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


class Reader:
    """Turns each chunk of text between spaces into packed rows of numbers, the first time it is seen."""

    def __init__(self, features: Sequence[str], vocabulary: Sequence[str]) -> None:
        """The table has a row for each feature and then for each word. Row 0 is for what is absent."""
        self.features = {name: row for row, name in enumerate(features)}
        columns = np.zeros((len(vocabulary), 7), np.int32)
        columns[:, ROLE] = np.where(np.fromiter(map(str.islower, vocabulary), bool), OTHER, CAPITALISED)
        columns[np.fromiter(map(_CONNECTORS.__contains__, vocabulary), bool), ROLE] = CONNECTOR
        columns[:, LENGTH] = np.fromiter(map(len, vocabulary), np.int32)
        columns[:, WORD] = np.arange(len(vocabulary)) + len(features)
        columns[:, WIDTH] = columns[:, LENGTH] + 1
        self.known: dict[str, bytes] = dict(zip(vocabulary, columns.view("V28")[:, 0].tolist(), strict=True))
        self._others: dict[str, bytes] = {}
        self._surroundings = lru_cache(maxsize=10_000)(self._pack_surroundings)

    def read(self, text: str) -> Words:
        """A row for each word. The `WIDTH` of the words before it add up to where its `INDENT` starts."""
        known, others = self.known, self._others
        packed = [known.get(chunk) or others.get(chunk) or self._add(chunk) for chunk in text.split(" ")]
        return np.frombuffer(b"".join(packed), np.int32).reshape(-1, 7)

    def _add(self, chunk: str) -> bytes:
        word = chunk.strip(_USUAL_MARKS)
        if word.isalnum():
            before, _, after = chunk.partition(word)
            packed = self._spelling(word) + self._surroundings(before, after, len(before), len(chunk) + 1)
        else:
            packed = self._split(chunk)
        if len(chunk) <= _MAX_CACHED_LENGTH:
            if len(self._others) >= _MAX_CACHED:
                self._others.clear()
            self._others[chunk] = packed
        return packed

    def _split(self, chunk: str) -> bytes:
        """`(Jakarta-Bandung),` holds two words. The marks around each are one of its features."""
        words = list(_WORD.finditer(chunk))
        if not words:
            marks = self.features.get(f"marks {chunk[:1].translate(_MARKS)}", 0)
            return _SPELLING.pack(OTHER, 0, 0, marks) + _SURROUNDINGS.pack(0, 0, len(chunk) + 1)
        packed = []
        done = 0
        for word in words:
            start, end = word.span()
            following = len(chunk) + 1 if word is words[-1] else end
            before, after = chunk[start - 1 : start], chunk[end : end + 1 + (following > end)]
            packed.append(self._spelling(ENCLITIC.sub("", word[0]) if "-" in word[0] else word[0]))
            packed.append(self._surroundings(before, after, start - done, following - done))
            done = following
        return b"".join(packed)

    def _spelling(self, word: str) -> bytes:
        known, features = self.known, self.features
        if word.endswith("nya"):
            word = ENCLITIC.sub("", word)
        if packed := known.get(word):
            return packed[: _SPELLING.size]
        lower = word.lower()
        if packed := known.get(word.title()) or known.get(lower):
            row, source = _SPELLING.unpack_from(packed)[WORD], "recased"
        else:
            row, source = (
                features.get(f"ending {lower[-3:]}") or features.get(f"ending {lower[-2:]}", 0),
                "new",
            )
        if word in _CONNECTORS or word.isdigit() or word.startswith("al-"):
            role = CONNECTOR
        else:
            role = OTHER if word == lower else CAPITALISED
        return _SPELLING.pack(role, len(word), row, features.get(f"{source} {shape(word)}", 0))

    def _pack_surroundings(self, before: str, after: str, indent: int, width: int) -> bytes:
        around = f"around {before[-1:]}|{after[:2]}".translate(_MARKS) if before or after else ""
        return _SURROUNDINGS.pack(self.features.get(around, 0), indent, width)
