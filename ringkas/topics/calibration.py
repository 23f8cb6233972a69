"""Calibration: turns scores into probabilities that match the accuracy, at any length of text."""

import math
from dataclasses import dataclass

import numpy as np

from ringkas.topics.features import Floats, Integers


@dataclass(frozen=True, slots=True)
class Calibration:
    """A softmax over asinh(score / knee), which never changes the order of the topics.

    A plain softmax is overconfident on long articles and underconfident on headlines, so scores above `knee`
    are compressed. `length` is the norm of the article's TF-IDF vector: at `half_length` the softmax has half
    of its `sharpness`, and with no known word it is uniform.
    """

    sharpness: float
    knee: float
    half_length: float

    def probabilities(self, scores: Floats, length: float) -> list[float]:
        factor = self.sharpness * length / (length + self.half_length)
        plain = [math.asinh(score / self.knee) for score in scores.tolist()]  # quicker than NumPy for so few
        top = max(plain)
        odds = [math.exp(factor * (score - top)) for score in plain]
        total = sum(odds)
        return [share / total for share in odds]


def fit_calibration(scores: Floats, lengths: Floats, labels: Integers, weights: Floats) -> Calibration:
    """The calibration that minimizes log loss on held-out scores."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    # Label smoothing, as in Platt scaling: a few rows with no error must not give probabilities of 1.
    smoothing = 3 / (len(labels) + 6)
    scores = scores.astype(np.float64)
    spread = float(scores.std()) or 1.0

    def loss(logs: Floats) -> float:
        sharpness, knee, half_length = np.exp(logs)
        factors = sharpness * lengths / (lengths + half_length)
        logged = log_softmax(np.arcsinh(scores / (knee * spread)) * factors[:, None], axis=1)
        fit = (1 - smoothing) * logged[np.arange(len(labels)), labels] + smoothing * logged.mean(axis=1)
        return -float(np.average(fit, weights=weights))

    best = minimize(loss, [0.5, -1, 0], method="L-BFGS-B", bounds=[(-3, 5), (-3, 2), (-1, 5)], tol=1e-6).x
    # Rounded, so that the last bits of the optimizer do not change a rebuilt model's version.
    return Calibration(*(float(f"{value:.3g}") for value in np.exp(best) * [1, spread, 1]))
