"""The word lists in `data/`: an entry a line, and `#` for comments."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("data")


@cache
def wordlist(name: str) -> frozenset[str]:
    lines = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(line for line in lines if line and not line.startswith("#"))


def word_set(words: str) -> frozenset[str]:
    """A short list that is written in the code, with spaces between its words."""
    return frozenset(words.split())
