"""A tone model: two linear classifiers, one for articles and one for subjects."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, repeat

import numpy as np
from numpy.typing import NDArray

from ringkas.tone.features import Passage

Floats = NDArray[np.floating]


@dataclass(frozen=True, slots=True, eq=False)
class Scorer:
    rows: dict[str, int]
    weights: Floats
    """By row and tone, with a last row of zeros for unknown terms. A softmax of the sums is calibrated."""

    @classmethod
    def of(cls, terms: Sequence[str], weights: Floats) -> "Scorer":
        padded = np.vstack([weights, np.zeros(weights.shape[1])], dtype=np.float32)
        return cls({term: row for row, term in enumerate(terms)}, padded)

    def scores(self, passages: Sequence[Passage]) -> Floats:
        """What each passage adds to each tone's score. Every passage must have a term."""
        starts = list(accumulate((len(passage.terms) for passage in passages), initial=0))
        terms = chain.from_iterable(passage.terms for passage in passages)
        rows = np.fromiter(map(self.rows.get, terms, repeat(-1)), np.intp, starts.pop())
        sums: Floats = np.add.reduceat(self.weights.take(rows, axis=0), starts)
        return sums * [[passage.weight] for passage in passages]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class ToneModel:
    article: Scorer
    subject: Scorer
    version: str = "unsaved"

    def __repr__(self) -> str:
        return f"<ToneModel {self.version}>"
