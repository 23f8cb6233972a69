"""Stemmers for Indonesian."""

from collections.abc import Callable
from functools import lru_cache

import Stemmer

from ringkas.text.stemming.first_match import first_root
from ringkas.text.stemming.lexicon import is_root
from ringkas.text.stemming.ranking import best_root

__all__ = ["STEMMERS", "is_root", "stem"]

STEMMERS: dict[str, Callable[[str], str]] = {
    "nazief-adriani": lru_cache(50_000)(best_root),
    "first-match": lru_cache(50_000)(first_root),
    "porter": Stemmer.Stemmer("indonesian").stemWord,
    "none": str,
}


def stem(word: str) -> str:
    """The root of a word in lower case, or the word itself where no root is found."""
    return STEMMERS["nazief-adriani"](word.lower())
