"""TextRank and LexRank, the usual baselines: they rank sentences by their centrality in a similarity graph.

Theses usually run them with sumy, so the constants and stopping rules are sumy's and the ranks are equal.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import log

import numpy as np

from ringkas.errors import InputError
from ringkas.summaries.mmr import Vector

Stems = Sequence[str]

MAX_SENTENCES = 2_000  # The graph has an edge for every pair.
_DAMPING = 0.85
_TEXTRANK_TOLERANCE = 1e-4
_LEXRANK_THRESHOLD = 0.1
_LEXRANK_TOLERANCE = 0.1
_MAX_ITERATIONS = 1_000


def textrank(sentences: Sequence[Stems]) -> Vector:
    """Mihalcea and Tarau (2004): PageRank, with edges weighted by shared words over the log of length."""
    shared = _dot_products([Counter(stems) for stems in sentences])
    logs = np.log([len(stems) or 1 for stems in sentences])
    norms = logs[:, None] + logs
    edges = shared / np.where(norms > 0, norms, 1)
    edges /= edges.sum(axis=1, keepdims=True) + 1e-7
    transitions = (1 - _DAMPING) / len(sentences) + _DAMPING * edges
    return _iterate(lambda ranks: ranks @ transitions, len(sentences), _TEXTRANK_TOLERANCE)


def lexrank(sentences: Sequence[Stems]) -> Vector:
    """Erkan and Radev (2004): a random walk over the pairs whose TF-IDF cosine passes a threshold."""
    counts = [Counter(stems) for stems in sentences]
    frequencies = Counter(stem for bag in counts for stem in bag)
    idf = {stem: log(len(sentences) / (1 + frequency)) for stem, frequency in frequencies.items()}
    products = _dot_products([{stem: times * idf[stem] for stem, times in bag.items()} for bag in counts])
    lengths = np.sqrt(products.diagonal())
    edges = products > _LEXRANK_THRESHOLD * np.outer(lengths, lengths)
    transitions = edges / np.maximum(edges.sum(axis=1, keepdims=True), 1)

    def step(ranks: Vector) -> Vector:
        following: Vector = ranks @ transitions
        return following / (float(np.linalg.norm(following)) or 1)

    return _iterate(step, len(sentences), _LEXRANK_TOLERANCE)


RANKERS = {"textrank": textrank, "lexrank": lexrank}


def _dot_products(vectors: Sequence[Mapping[str, float]]) -> Vector:
    """The dot product of every pair of sparse vectors."""
    if len(vectors) > MAX_SENTENCES:
        raise InputError(
            "The text has {count:,} sentences; the limit is {limit:,}.",
            count=len(vectors),
            limit=MAX_SENTENCES,
        )
    columns: dict[str, dict[int, float]] = defaultdict(dict)
    for row, vector in enumerate(vectors):
        for stem, weight in vector.items():
            columns[stem][row] = weight
    products = np.zeros((len(vectors), len(vectors)))
    for column in columns.values():
        if len(column) > 1:
            rows, weights = np.array(list(column)), np.array(list(column.values()))
            products[rows[:, None], rows] += weights[:, None] * weights
    np.fill_diagonal(products, [sum(weight**2 for weight in vector.values()) for vector in vectors])
    return products


def _iterate(step: Callable[[Vector], Vector], size: int, tolerance: float) -> Vector:
    """The power method, starting from equal ranks."""
    ranks: Vector = np.full(size, 1 / size)
    for _ in range(_MAX_ITERATIONS):
        previous, ranks = ranks, step(ranks)
        if np.linalg.norm(ranks - previous) <= tolerance:
            break
    return ranks
