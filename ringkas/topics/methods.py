"""The learning methods. Each fits a scorer to unit TF-IDF vectors, and has one setting."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ringkas.topics.corpus import Matrix, sum_by
from ringkas.topics.features import Floats, Integers
from ringkas.topics.scorers import Linear, Neighbours, Scorer

BALANCE = 0.75
COMPLEMENT_SMOOTHING = 0.3
COMPLEMENT_SHARE = 0.5
SEED_SHARE = 0.17


@dataclass(frozen=True, slots=True, eq=False)
class Sample:
    vectors: Matrix
    labels: Integers
    label_count: int
    weights: Floats
    seeds: Floats | None = None
    """By term and label: 1 where the term is known to mark the label."""


def naive_bayes(sample: Sample, alpha: float) -> Linear:
    """Multinomial, with additive smoothing."""
    totals = sum_by(sample.labels, sample.vectors, size=sample.label_count).toarray() + alpha
    prior = np.log(np.bincount(sample.labels, minlength=sample.label_count) + 1e-3)
    return _linear(_log_shares(totals), prior)


def knn(sample: Sample, k: float) -> Neighbours:
    by_term = sample.vectors.tocsc()
    return Neighbours(
        by_term.indptr, by_term.indices, by_term.data, sample.labels, sample.label_count, int(k)
    )


def svm(sample: Sample, c: float) -> Linear:
    """Linear, each label against the rest."""
    return _linear(*_margins(sample, c, np.ones(len(sample.labels)), intercept=True))


def ensemble(sample: Sample, c: float) -> Linear:
    """An SVM, complement Naive Bayes and any seed words, summed into one matrix.

    Labels are weighted most of the way to equal and there is no intercept: how common a topic was among
    the examples says little about the news to come.
    """
    weights = sample.weights / np.bincount(sample.labels, sample.weights)[sample.labels] ** BALANCE
    weights /= weights.mean()
    totals = sum_by(sample.labels, sample.vectors, weights, sample.label_count).toarray()
    members = [
        (1.0, _margins(sample, c, weights, intercept=False)[0]),
        (COMPLEMENT_SHARE, -_log_shares(totals.sum(axis=0) - totals + COMPLEMENT_SMOOTHING)),
    ]
    if sample.seeds is not None:
        members.append((SEED_SHARE, sample.seeds))
    scaled = [share * member / _spread(sample.vectors @ member) for share, member in members]
    return _linear(np.sum(scaled, axis=0), np.zeros(sample.label_count))


class Method(NamedTuple):
    fit: Callable[[Sample, float], Scorer]
    setting: str
    candidates: tuple[float, ...]
    """The likeliest comes first, and wins a tie."""


METHOD_TABLE = {
    "ensemble": Method(ensemble, "C", (0.25,)),
    "naive-bayes": Method(naive_bayes, "alpha", (0.03, 0.01, 0.1)),
    "knn": Method(knn, "K", (5, 1, 11, 21, 41)),
    "svm": Method(svm, "C", (1.0, 0.2)),
}


def _margins(sample: Sample, c: float, weights: Floats, intercept: bool) -> tuple[Floats, Floats]:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    # A fold may lack a label, which then lies on the wrong side of every margin.
    matrix = np.zeros((sample.vectors.shape[1], sample.label_count))
    bias = np.full(sample.label_count, -1.0)
    present = np.unique(sample.labels)
    if len(present) == 1 or not matrix.size:
        bias[present] = 1
        return matrix, bias
    machine = LinearSVC(C=c, dual=True, tol=0.05, fit_intercept=intercept, random_state=0)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        machine.fit(sample.vectors, sample.labels, sample_weight=weights)
    sides = np.array([-1, 1]) if len(present) == 2 else 1  # two labels share one plane
    matrix[:, present], bias[present] = machine.coef_.T * sides, machine.intercept_ * sides
    return matrix, bias


def _log_shares(totals: Floats) -> Floats:
    shares: Floats = np.log(totals / totals.sum(axis=1, keepdims=True))
    return shares.T


def _spread(scores: Floats) -> float:
    return float(scores.std(axis=1).mean()) or 1.0


def _linear(weights: Floats, bias: Floats) -> Linear:
    """Centred, so that a weight is evidence for or against; rounded as the model's file will round it."""
    centred = (weights - weights.mean(axis=1, keepdims=True)).astype(np.float16)
    return Linear(np.ascontiguousarray(centred, np.float32), (bias - bias.mean()).astype(np.float32))
