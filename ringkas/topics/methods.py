"""The learning methods. Each fits a scorer to unit TF-IDF vectors, and has one hyperparameter."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ringkas.topics.corpus import Matrix, sum_by
from ringkas.topics.features import Floats, Integers
from ringkas.topics.scorers import Linear, Neighbours, Scorer

BALANCE = 0.75
COMPLEMENT_SMOOTHING = 0.3


@dataclass(frozen=True, slots=True, eq=False)
class TrainingSet:
    vectors: Matrix
    labels: Integers
    label_count: int
    weights: Floats


def naive_bayes(sample: TrainingSet, alpha: float) -> Linear:
    """Multinomial, with additive smoothing."""
    totals = sum_by(sample.labels, sample.vectors, size=sample.label_count).toarray() + alpha
    prior = np.log(np.bincount(sample.labels, minlength=sample.label_count) + 1e-3)
    return _linear(_log_shares(totals), prior)


def knn(sample: TrainingSet, k: float) -> Neighbours:
    by_term = sample.vectors.tocsc()
    return Neighbours(
        by_term.indptr, by_term.indices, by_term.data, sample.labels, sample.label_count, int(k)
    )


def svm(sample: TrainingSet, c: float) -> Linear:
    """Linear, one-vs-rest."""
    return _linear(*_fit_svm(sample, c, np.ones(len(sample.labels)), intercept=True))


def ensemble(sample: TrainingSet, c: float, bayes_share: float = 0.5) -> Linear:
    """An SVM and complement Naive Bayes, summed into one matrix.

    Classes are nearly balanced and there is no intercept, because a topic's share of the training data
    says little about its share of future news.
    """
    weights = sample.weights / np.bincount(sample.labels, sample.weights)[sample.labels] ** BALANCE
    weights /= weights.mean()
    totals = sum_by(sample.labels, sample.vectors, weights, sample.label_count).toarray()
    members = [
        (1.0, _fit_svm(sample, c, weights, intercept=False)[0]),
        (bayes_share, -_log_shares(totals.sum(axis=0) - totals + COMPLEMENT_SMOOTHING)),
    ]
    return combine(members, sample.vectors)


def combine(members: Sequence[tuple[float, Floats]], vectors: Matrix) -> Linear:
    """The sum of (share, weight matrix) pairs, each scaled so that its scores on `vectors` vary alike."""
    total = np.sum([share * member / _spread(vectors @ member) for share, member in members], axis=0)
    return _linear(total, np.zeros(total.shape[1]))


class Method(NamedTuple):
    fit: Callable[[TrainingSet, float], Scorer]
    setting: str
    candidates: tuple[float, ...]
    """Values of the setting to validate. The first wins a tie."""


METHOD_TABLE = {
    "ensemble": Method(ensemble, "C", (0.25,)),
    "naive-bayes": Method(naive_bayes, "alpha", (0.03, 0.01, 0.1)),
    "knn": Method(knn, "K", (5, 1, 11, 21, 41)),
    "svm": Method(svm, "C", (1.0, 0.2)),
}


def _fit_svm(sample: TrainingSet, c: float, weights: Floats, intercept: bool) -> tuple[Floats, Floats]:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    # A label that the fold lacks keeps zero weights and a negative bias, so it is never predicted.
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
    sides = np.array([-1, 1]) if len(present) == 2 else 1  # for two labels, scikit-learn fits one plane
    matrix[:, present], bias[present] = machine.coef_.T * sides, machine.intercept_ * sides
    return matrix, bias


def _log_shares(totals: Floats) -> Floats:
    shares: Floats = np.log(totals / totals.sum(axis=1, keepdims=True))
    return shares.T


def _spread(scores: Floats) -> float:
    return float(scores.std(axis=1).mean()) or 1.0


def _linear(weights: Floats, bias: Floats) -> Linear:
    """Centre each term's weights, so that the sign means for or against, and round them as the file does."""
    centred = (weights - weights.mean(axis=1, keepdims=True)).astype(np.float16)
    return Linear(np.ascontiguousarray(centred, np.float32), (bias - bias.mean()).astype(np.float32))
