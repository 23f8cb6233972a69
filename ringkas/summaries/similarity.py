"""The paper's four similarities between sentences, each taken as a bag of stems."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from ringkas.summaries.mmr import Vector

# Each takes the dot product of two vectors and their squared lengths. Between sets, those are the size
# of the intersection and the two sizes.
_MEASURES: dict[str, Callable[[Vector, float, Vector], Vector]] = {
    "jaccard": lambda shared, one, other: shared / (one + other - shared),
    "dice": lambda shared, one, other: 2 * shared / (one + other),
    "cosine": lambda shared, one, other: shared / np.sqrt(one * other),
}
_MEASURES["tf-idf-df"] = _MEASURES["cosine"]

# Stands for the length of an empty vector, whose similarity to anything is then 0.
_TINY = 1e-30


class Similarity:
    """A sparse matrix of sentences by stems, to compare one sentence or query with all of them at once."""

    def __init__(self, sentences: Sequence[Sequence[str]], measure: str = "cosine") -> None:
        self._sentences = sentences
        self._measure = _MEASURES[measure]
        self._weighted = measure == "tf-idf-df"
        bags = [self._bag(stems) for stems in sentences]
        stems = list(chain.from_iterable(bags))
        self._column_of = {stem: column for column, stem in enumerate(dict.fromkeys(stems))}
        self._rows = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
        self._columns = np.array([self._column_of[stem] for stem in stems], dtype=np.intp)
        self._weights = np.ones(len(self._column_of))
        if self._weighted:
            df = np.bincount(self._columns)
            self._weights = np.log(len(bags) / df) * df
        counts = np.array([count for bag in bags for count in bag.values()])
        self._values = counts * self._weights[self._columns]
        self._sizes = np.maximum(self._sum_rows(self._values**2), _TINY)

    def to_query(self, stems: Sequence[str]) -> Vector:
        """Every sentence's similarity to these stems."""
        bag = self._bag(stems)
        query = np.zeros(len(self._weights))
        for stem in bag.keys() & self._column_of.keys():
            query[self._column_of[stem]] = bag[stem]
        query *= self._weights
        # A stem that no sentence has weighs nothing (its df is 0), but it does count in a set's size.
        size = float(query @ query) if self._weighted else len(bag)
        shared = self._sum_rows(self._values * query[self._columns])
        return self._measure(shared, max(size, _TINY), self._sizes)

    def to_sentence(self, index: int) -> Vector:
        """Every sentence's similarity to one of them."""
        return self.to_query(self._sentences[index])

    def _bag(self, stems: Sequence[str]) -> dict[str, int]:
        return Counter(stems) if self._weighted else dict.fromkeys(stems, 1)

    def _sum_rows(self, values: Vector) -> Vector:
        return np.bincount(self._rows, values, len(self._sentences)).astype(np.float64, copy=False)
