"""A model's vocabulary, in which all the terms of an article are looked up at once."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray


class TermIndex:
    """Finds terms by their 64-bit hashes, in half the time that a large dictionary takes.

    A dictionary's keys and values are scattered in memory, and waiting for them costs more than the search.
    """

    def __init__(self, terms: Iterable[str]) -> None:
        self._terms = list(terms)
        hashes = _hashes(self._terms)
        self._positions = hashes.argsort().astype(np.int32)
        self._hashes = hashes[self._positions]

    def __len__(self) -> int:
        return len(self._terms)

    def __iter__(self) -> Iterator[str]:
        return iter(self._terms)

    def __reduce__(self) -> tuple[type["TermIndex"], tuple[list[str]]]:
        """Each process hashes strings in its own way, so only the terms are pickled."""
        return TermIndex, (self._terms,)

    def find(self, terms: Collection[str]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
        """Which of these terms are known, and the position of each known one in the vocabulary."""
        hashes = _hashes(terms if self._terms else ())
        nearest = self._hashes.searchsorted(hashes)
        known = (self._hashes.take(nearest, mode="clip") == hashes).nonzero()[0]
        return known, self._positions[nearest[known]]


def _hashes(terms: Collection[str]) -> NDArray[np.int64]:
    return np.fromiter(map(hash, terms), np.int64, len(terms))
