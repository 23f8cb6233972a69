"""Maximum Marginal Relevance: the one selection loop behind every summary."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ringkas.errors import InputError

Vector = NDArray[np.floating]

# Each round looks at every sentence, so this bounds the work on a huge text.
MAX_ROUNDS = 5_000
# Equal scores reached by different arithmetic, such as 1/√2 and 2/√8, must still tie.
_TIE = 1e-12


class Round(NamedTuple):
    """One pick, and each sentence's figures at that moment. Others picked or refused earlier score -inf."""

    pick: int
    relevance: Vector
    redundancy: Vector
    scores: Vector


def select(
    relevance: Vector,
    similarity: Callable[[int], Vector],
    lambda_: float,
    admit: Callable[[int], Sequence[int] | None] = lambda best: (best,),
    rescore: Callable[[Sequence[int]], Vector] | None = None,
) -> Iterator[Round]:
    """Pick sentences by the highest `λ·relevance − (1−λ)·max similarity to those picked`, earliest first.

    `similarity(i)` is every sentence's similarity to sentence i. `admit(i)` is called with each round's
    winner. It returns the sentences to pick (i, then any context that i requires), an empty sequence to
    reject i, or None to end the summary. `rescore(picks)`, if given, is the relevance after those picks.
    Rounds are computed as they are asked for, so `islice(select(...), 3)` is a summary of three sentences.
    """
    excluded = np.zeros(len(relevance))  # -inf for each sentence that was picked or rejected.
    redundancy = np.zeros(len(relevance))
    picks: list[int] = []
    pending: list[int] = []
    for _ in range(MAX_ROUNDS):
        scores = lambda_ * relevance - (1 - lambda_) * redundancy + excluded
        for best in () if pending else _best_first(scores):
            admitted = admit(best)
            if admitted is None or (pending := list(admitted)):
                break
            excluded[best] = -np.inf
        if not pending:
            return
        pick = pending.pop(0)
        if scores[pick] == -np.inf:  # It was refused for itself, but another sentence needs it.
            scores[pick] = lambda_ * relevance[pick] - (1 - lambda_) * redundancy[pick]
        yield Round(pick, relevance, redundancy, scores)
        excluded[pick] = -np.inf
        redundancy = np.maximum(redundancy, similarity(pick))
        if rescore:
            picks.append(pick)
            relevance = rescore(picks)
    raise InputError(
        "a summary must have under {limit:,} sentences; ask for fewer sentences or words", limit=MAX_ROUNDS
    )


def _best_first(scores: Vector) -> Iterator[int]:
    """The remaining candidates by score. The first is usually admitted, so the rest are sorted lazily."""
    top = scores.item(scores.argmax()) if len(scores) else -np.inf
    if top == -np.inf:
        return
    winner = int((scores >= top - _TIE).argmax())
    yield winner
    for index in map(int, (-scores).argsort(kind="stable")):
        if scores[index] == -np.inf:
            return
        if index != winner:
            yield index
