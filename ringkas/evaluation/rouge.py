"""ROUGE-1, -2 and -L, computed as the rouge-score package does without stemming."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

_WORD = re.compile("[a-z0-9]+")


class Overlap(NamedTuple):
    precision: float
    recall: float

    @property
    def f(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


class Rouge(NamedTuple):
    rouge_1: Overlap
    rouge_2: Overlap
    rouge_l: Overlap


def rouge(summary: str, references: Sequence[str]) -> Rouge:
    """With several references, each measure takes the one that gives it the highest F."""
    words = rouge_words(summary)
    scores = [_against(words, rouge_words(reference)) for reference in references]
    return Rouge(*(max(measure, key=lambda score: score.f) for measure in zip(*scores, strict=True)))


def rouge_words(text: str) -> list[str]:
    """The words that ROUGE counts. Spaces around punctuation make no difference to them."""
    return _WORD.findall(text.lower())


def overlap(shared: int, found: int, wanted: int) -> Overlap:
    """Precision and recall, from the sizes of the intersection, the system's set and the reference set."""
    return Overlap(shared / max(found, 1), shared / max(wanted, 1))


def _against(words: list[str], reference: list[str]) -> Rouge:
    unigrams = (Counter(words) & Counter(reference)).total()
    bigrams = (Counter(pairwise(words)) & Counter(pairwise(reference))).total()
    return Rouge(
        overlap(unigrams, len(words), len(reference)),
        overlap(bigrams, len(words) - 1, len(reference) - 1),
        overlap(_longest_common_subsequence(words, reference), len(words), len(reference)),
    )


def _longest_common_subsequence(one: list[str], other: list[str]) -> int:
    """Bit-parallel dynamic programming: one integer holds a row, with a 0 bit wherever the length grows."""
    shorter, longer = sorted((one, other), key=len)
    places: dict[str, int] = {}
    for place, word in enumerate(shorter):
        places[word] = places.get(word, 0) | 1 << place
    row = ones = (1 << len(shorter)) - 1
    for word in longer:
        matches = row & places.get(word, 0)
        row = ((row + matches) | (row - matches)) & ones
    return len(shorter) - row.bit_count()
