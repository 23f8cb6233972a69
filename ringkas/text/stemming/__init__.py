"""Stemmers for Indonesian."""

from collections.abc import Callable

import Stemmer

from ringkas.text.stemming.first_match import first_root
from ringkas.text.stemming.lexicon import is_root
from ringkas.text.stemming.nazief_adriani import best_root

__all__ = ["STEMMERS", "is_root", "stem"]

CACHED_WORDS = 50_000
LONGEST_WORD = 64


class _Stems(dict[str, str]):
    """A stemmer's recent results. Unlike `lru_cache` it is bounded in bytes too, and a hit is one lookup."""

    def __init__(self, find_root: Callable[[str], str]) -> None:
        self._find_root = find_root

    def __missing__(self, word: str) -> str:
        if len(word) > LONGEST_WORD:
            return word
        if len(self) >= CACHED_WORDS:
            self.clear()
        root = self[word] = self._find_root(word)
        return root


# Each takes a word in lower case.
_UNCACHED: dict[str, Callable[[str], str]] = {
    "nazief-adriani": best_root,
    "first-match": first_root,
    "porter": Stemmer.Stemmer("indonesian", maxCacheSize=0).stemWord,
    "none": str,
}
STEMMERS: dict[str, Callable[[str], str]] = {
    name: _Stems(find_root).__getitem__ for name, find_root in _UNCACHED.items()
}


def stem(word: str) -> str:
    """The root of a word, or the word itself where no root is found; either way in lower case."""
    return STEMMERS["nazief-adriani"](word.lower())
