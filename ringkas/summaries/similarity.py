"""The paper's four similarities between sentences, each taken as a bag of stems."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from math import log

import numpy as np

from ringkas.summaries.mmr import Vector

# Each takes the dot product of two vectors and their squared lengths. Between sets, those are the size
# of the intersection and the two sizes.
_MEASURES: dict[str, Callable[[Vector, float, Vector], Vector]] = {
    "jaccard": lambda shared, one, others: shared / (one + others - shared),
    "dice": lambda shared, one, others: 2 * shared / (one + others),
    "cosine": lambda shared, one, others: shared / np.sqrt(one * others),
}

# Stands for the length of an empty vector, whose similarity to anything is then 0.
_TINY = 1e-30


class Similarity:
    """Compares a query or one sentence with all sentences at once, as sets of stems."""

    def __init__(self, sentences: Iterable[Collection[str]], measure: str = "cosine") -> None:
        self._measure = _MEASURES[measure]
        self.bags = [dict.fromkeys(stems) for stems in sentences]
        # For each stem, the sentences that hold it, in order.
        self.holders: dict[str, list[int]] = {}
        holders = self.holders
        for index, bag in enumerate(self.bags):
            for stem in bag:
                if stem in holders:
                    holders[stem].append(index)
                else:
                    holders[stem] = [index]
        self.sizes = np.array([len(bag) or _TINY for bag in self.bags], dtype=np.float64)

    def shared(self, stems: Iterable[str]) -> Vector:
        """How many of these distinct stems each sentence holds."""
        indices: list[int] = []
        for stem in stems:
            indices += self.holders.get(stem, ())
        return np.bincount(np.array(indices, dtype=np.intp), None, len(self.bags)).astype(np.float64)

    def to_query(self, stems: Iterable[str]) -> Vector:
        return self._to(set(stems))

    def to_sentence(self, index: int) -> Vector:
        return self._to(self.bags[index])

    def _to(self, bag: Collection[str]) -> Vector:
        return self._measure(self.shared(bag), len(bag) or _TINY, self.sizes)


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
        for stem, count in Counter(stems).items():
            for index in self._occurrences.get(stem, ()):
                products[index] += count * self._squares[stem]
        return _MEASURES["cosine"](np.array(products), self._size(stems), self._sizes)

    def to_sentence(self, index: int) -> Vector:
        return self.to_query(self._sentences[index])

    def _size(self, stems: Sequence[str]) -> float:
        return sum(count**2 * self._squares.get(stem, 0) for stem, count in Counter(stems).items()) or _TINY
