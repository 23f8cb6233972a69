"""A stemmer's accuracy against known roots, and its strength."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ringkas.errors import InputError


@dataclass(frozen=True, slots=True)
class GoldStem:
    """A word and its root, both in lower case, and how often the word occurs with that root."""

    word: str
    root: str
    count: int = 1


@dataclass(frozen=True, slots=True)
class StemScores:
    type_accuracy: float  # Each row counts once.
    token_accuracy: float  # Each row counts as often as it occurs.
    words: int
    stems: int
    words_per_class: float
    index_compression: float


def score_stemmer(stemmer: Callable[[str], str], gold: Sequence[GoldStem]) -> StemScores:
    tokens = sum(row.count for row in gold)
    if not tokens:
        raise InputError(
            "There are no words to score. Give rows of word, root and an optional count above 0."
        )
    stems = {row.word: stemmer(row.word) for row in gold}
    right = [row for row in gold if stems[row.word] == row.root]
    before, after = len(stems), len(set(stems.values()))
    return StemScores(
        type_accuracy=len(right) / len(gold),
        token_accuracy=sum(row.count for row in right) / tokens,
        words=before,
        stems=after,
        words_per_class=before / after,
        index_compression=(before - after) / before,
    )
