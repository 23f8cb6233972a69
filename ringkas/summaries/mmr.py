"""Maximum Marginal Relevance: the one selection loop behind every summary."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Mask = NDArray[np.bool_]

# Equal scores reached by different arithmetic, such as 1/√2 and 2/√8, must still tie.
_TIE = 1e-12


class Round(NamedTuple):
    """One pick, and every sentence's figures at that moment. A sentence out of the running scores -inf."""

    pick: int
    relevance: Vector
    redundancy: Vector
    scores: Vector


def select(
    relevance: Vector,
    similarity: Callable[[int], Vector],
    lambda_: float,
    candidates: Callable[[list[int], Vector], Mask | None] | None = None,
) -> Iterator[Round]:
    """Pick sentences by the highest `λ·relevance − (1−λ)·max similarity to those picked`, earliest first.

    `similarity(i)` is every sentence's similarity to sentence i. `candidates(picked, redundancy)` marks
    the sentences that may come next, or ends the summary with None. Rounds are computed as they are
    asked for, so `islice(select(...), 3)` is a summary of three sentences.
    """
    gain = lambda_ * relevance
    redundancy = np.zeros(len(relevance))
    picked: list[int] = []
    while len(picked) < len(relevance):
        scores = gain - (1 - lambda_) * redundancy
        if candidates:
            allowed = candidates(picked, redundancy)
            if allowed is None:
                return
            scores[~allowed] = -np.inf
        best = scores[scores.argmax()]
        if best == -np.inf:
            return
        pick = int((scores >= best - _TIE).argmax())
        yield Round(pick, relevance, redundancy, scores)
        picked.append(pick)
        gain[pick] = -np.inf
        redundancy = np.maximum(redundancy, similarity(pick))
