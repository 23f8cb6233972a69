"""The paper's four similarities between sentences, each taken as a bag of stems."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain, count, repeat
from math import log

import numpy as np
from numpy.typing import NDArray

from ringkas.summaries.mmr import Vector

# Each takes the dot product of two vectors and their squared lengths. Between sets, those are the size
# of the intersection and the two sizes.
_MEASURES: dict[str, Callable[[Vector, float, Vector], Vector]] = {
    "jaccard": lambda shared, one, others: shared / (one + others - shared),
    "dice": lambda shared, one, others: 2 * shared / (one + others),
    "cosine": lambda shared, one, others: shared / np.sqrt(one * others),
}

# Stands for the length of an empty vector, whose similarity to anything is then 0.
_EPSILON = 1e-30


class Similarity:
    """Compares a query or one sentence with all sentences at once, as sets of stems."""

    def __init__(self, sentences: Iterable[Collection[str]], measure: str = "cosine") -> None:
        self._measure = _MEASURES[measure]
        self.bags = list(map(set, sentences))
        sizes = list(map(len, self.bags))
        self.sizes = np.array([size or _EPSILON for size in sizes], np.float64)
        # A sparse sentence × stem matrix in coordinate form. A stem's id is the index of its first entry.
        self._id_of: dict[str, int] = {}
        stem_ids = map(self._id_of.setdefault, chain.from_iterable(self.bags), count())
        self.stem_ids = np.fromiter(stem_ids, np.intp, sum(sizes))
        self._sentences = np.arange(len(sizes)).repeat(sizes)

    def indicator(self, stems: Iterable[str]) -> Vector:
        """For each entry, 1 if its stem is one of these and else 0."""
        marks = np.zeros(len(self.stem_ids) + 1)  # The last place is for stems that no sentence has.
        marks[np.fromiter(map(self._id_of.get, stems, repeat(-1)), np.intp)] = 1
        return marks[self.stem_ids]

    def sum_by_sentence(self, values: NDArray[np.floating | np.bool_]) -> Vector:
        """For each sentence, the sum of its entries' values."""
        return np.bincount(self._sentences, values, len(self.bags)).astype(np.float64, copy=False)

    def shared(self, stems: Iterable[str]) -> Vector:
        """For each sentence, how many of these stems it has."""
        return self.sum_by_sentence(self.indicator(stems))

    def to_query(self, stems: Iterable[str]) -> Vector:
        bag = set(stems)
        return self._measure(self.shared(bag), len(bag) or _EPSILON, self.sizes)

    def to_sentence(self, index: int) -> Vector:
        return self.to_query(self.bags[index])


class WeightedSimilarity:
    """The same comparisons, as the cosine of vectors weighted tf · log(N/df) · df."""

    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        self._sentences = sentences
        self._occurrences: dict[str, list[int]] = defaultdict(list)
        for index, stems in enumerate(sentences):
            for stem in stems:
                self._occurrences[stem].append(index)
        frequencies = {stem: len(set(indices)) for stem, indices in self._occurrences.items()}
        self._squares = {stem: (log(len(sentences) / df) * df) ** 2 for stem, df in frequencies.items()}
        self._sizes = np.array([self._size(stems) for stems in sentences])

    def to_query(self, stems: Sequence[str]) -> Vector:
        products = [0.0] * len(self._sentences)
        for stem, times in Counter(stems).items():
            for index in self._occurrences.get(stem, ()):
                products[index] += times * self._squares[stem]
        return _MEASURES["cosine"](np.array(products), self._size(stems), self._sizes)

    def to_sentence(self, index: int) -> Vector:
        return self.to_query(self._sentences[index])

    def _size(self, stems: Sequence[str]) -> float:
        return (
            sum(times**2 * self._squares.get(stem, 0) for stem, times in Counter(stems).items()) or _EPSILON
        )
