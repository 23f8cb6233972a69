"""Fitting one scorer from scratch.

A term's weight is the sum of a weight of its own and of weights on what is known of its word, so a word that
no label covers gets the weight of words like it. The sums are all that ships.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from ringkas.tone.features import AFTER, BEFORE, BIAS, IN_NAME, NEGATED, Passage
from ringkas.tone.fitting import fit_weights, term_matrix
from ringkas.tone.model import Floats, Scorer
from training.tone.knowledge import WordVectors, memberships, word_lists

_MIN_EXAMPLES = 3
_LIST_SCALE = 2.0
_NEGATED_VECTOR = 0.3
_PRIOR_EXAMPLES = 6


class Recipe(NamedTuple):
    freedom: float
    vector_scales: dict[str, float]
    """By the mark before a word. Each mark has its own weights on the vectors and the word lists."""
    smallest_weight: float
    """Terms that weigh less are left out of the file."""


ARTICLE = Recipe(4.0, {"": 1.5}, 0.1)
SUBJECT = Recipe(1.2, {"": 1.5, BEFORE: 0.6, AFTER: 0.6, IN_NAME: 1.5}, 0.06)


class Learned(NamedTuple):
    scorer: Scorer
    held_out: Floats
    """Each example's calibrated scores by a model that was not trained on its fold."""


def learn(
    examples: Sequence[Sequence[Passage]],
    targets: Floats,
    folds: Sequence[int],
    vectors: WordVectors,
    recipe: Recipe,
) -> Learned:
    terms = _vocabulary(examples, vectors, recipe)
    matrix = term_matrix(examples, {term: column for column, term in enumerate(terms)})
    blocks = [_describe(terms, mark, scale, vectors) for mark, scale in recipe.vector_scales.items()]
    dense = np.hstack([matrix[:, columns] @ traits for columns, traits in blocks])
    centre = dense.mean(axis=0)

    def fit(rows: np.ndarray) -> Floats:
        contrast = _contrast(matrix[rows], targets[rows])
        scaled = (matrix[rows] @ sparse.diags_array(contrast)).tocsr()
        fitted = fit_weights(scaled, targets[rows], recipe.freedom, dense=dense[rows] - centre)
        weights, shared = fitted[: len(terms)] * contrast[:, None], fitted[len(terms) :]
        weights[terms.index(BIAS)] -= centre @ shared
        for (columns, traits), its_weights in zip(blocks, np.split(shared, len(blocks)), strict=True):
            weights[columns] += traits @ its_weights
        weights[np.ptp(weights, axis=1) < recipe.smallest_weight] = 0
        return weights

    held_out = np.zeros(targets.shape)
    for fold in set(folds):
        test = np.flatnonzero(np.equal(folds, fold))
        held_out[test] = matrix[test] @ fit(np.flatnonzero(np.not_equal(folds, fold)))
    sharpness = _sharpness(held_out, targets)
    weights = fit(np.arange(len(targets))) * sharpness
    kept = np.flatnonzero(weights.any(axis=1))
    # Two decimals change no answer, and halve the file.
    return Learned(Scorer.of([terms[row] for row in kept], weights[kept].round(2)), held_out * sharpness)


def _vocabulary(examples: Sequence[Sequence[Passage]], vectors: WordVectors, recipe: Recipe) -> list[str]:
    sizes = Counter(term for one in examples for term in {term for passage in one for term in passage.terms})
    listed = set(chain.from_iterable(word_lists().values()))
    polar = [word for word in {*vectors.rows, *listed} if " " not in word and any(memberships(word))]
    marked = (
        f"{mark}{negation}{word}"
        for mark in recipe.vector_scales
        for negation in ("", NEGATED)
        for word in polar
    )
    seen = (term for term, size in sizes.items() if size >= _MIN_EXAMPLES)
    return sorted({*seen, *vectors.rows, *listed, *marked})


def _describe(
    terms: Sequence[str], mark: str, scale: float, vectors: WordVectors
) -> tuple[list[int], Floats]:
    """The terms that have this mark, and what is known of each one's word."""
    marks = (BEFORE, AFTER, IN_NAME)
    columns = [n for n, term in enumerate(terms) if (term[0] if term[0] in marks else "") == mark]
    unmarked = [terms[column].removeprefix(mark) for column in columns]
    negated = np.array([[term.startswith(NEGATED)] for term in unmarked])
    words = [term.removeprefix(NEGATED) for term in unmarked]
    lists = np.array(list(map(memberships, words))) * _LIST_SCALE
    similar = vectors.of(words) * np.where(negated, _NEGATED_VECTOR, 1) * scale
    return columns, np.hstack([lists * ~negated, lists * negated, negated, similar], dtype=np.float32)


def _contrast(matrix: sparse.csr_array, targets: Floats) -> Floats:
    """How unevenly each term is spread over the tones. Uneven terms are penalised less, as in NBSVM."""
    counts = (matrix > 0).T @ targets
    totals = counts.sum(axis=0)
    return (0.4 + np.ptp(np.log((counts + _PRIOR_EXAMPLES * totals / totals.sum()) / totals), axis=1)).astype(
        np.float32
    )


def _sharpness(scores: Floats, targets: Floats) -> float:
    """Temperature scaling: the factor under which the held-out labels are likeliest."""
    best = minimize_scalar(
        lambda factor: -(log_softmax(scores * factor, axis=1) * targets).sum(), bounds=(0.2, 3)
    )
    return float(best.x)
