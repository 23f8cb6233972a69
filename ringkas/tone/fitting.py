"""Fitting a scorer's weights: multinomial logistic regression on passages."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax

from ringkas.tone.features import Passage
from ringkas.tone.labels import TONES
from ringkas.tone.model import Floats

Matrix = sparse.csr_array

_ITERATIONS = 50
_TYPICAL_CURVATURE = 0.12  # of the loss in one example's score


def term_matrix(examples: Iterable[Sequence[Passage]], columns: Mapping[str, int]) -> Matrix:
    """A row for each example, such that `matrix @ weights` gives its scores."""
    values: list[float] = []
    indices: list[int] = []
    starts = [0]
    for passages in examples:
        row: dict[int, float] = defaultdict(float)
        for passage in passages:
            for term in filter(columns.__contains__, passage.terms):
                row[columns[term]] += passage.weight
        indices += row
        values += row.values()
        starts.append(len(values))
    return Matrix((values, indices, starts), shape=(len(starts) - 1, len(columns)), dtype=np.float32)


def fit_weights(
    matrix: Matrix, targets: Floats, freedom: float, offset: Floats | float = 0.0, dense: Floats | None = None
) -> Floats:
    """Weights for the columns of `matrix`, followed by those of `dense`.

    `targets` gives each example's weight on each tone. `freedom` is the inverse of the L2 penalty, and
    `offset` is added to the scores, so that a model can be adjusted without forgetting what it knew.
    """
    dense = np.zeros((len(targets), 0), np.float32) if dense is None else dense
    sizes = targets.sum(axis=1, keepdims=True)
    # Decorrelating the dense columns and scaling every column by its curvature cuts the iterations fivefold.
    variances, rotation = np.linalg.eigh((dense * sizes).T @ dense)
    dense, transposed, split = (dense @ rotation).astype(np.float32), matrix.T.tocsr(), matrix.shape[1]
    squares = np.concatenate([(transposed.power(2) @ sizes).ravel(), variances.clip(0)])
    scale = (_TYPICAL_CURVATURE * squares[:, None] + 1 / freedom) ** -0.5

    def loss_and_gradient(flat: Floats) -> tuple[float, Floats]:
        weights = (flat.reshape(-1, len(TONES)) * scale).astype(np.float32)
        logged = log_softmax(matrix @ weights[:split] + dense @ weights[split:] + offset, axis=1)
        errors = (np.exp(logged) * sizes - targets).astype(np.float32)
        gradient = np.vstack([transposed @ errors, dense.T @ errors]) + weights / freedom
        penalty = np.square(weights).sum(dtype=np.float64) / (2 * freedom)
        return float(penalty - (logged * targets).sum()), (gradient * scale).ravel()

    start = np.zeros(len(scale) * len(TONES))
    best = minimize(
        loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS, "maxcor": 4}
    )
    weights = best.x.reshape(-1, len(TONES)) * scale
    return np.vstack([weights[:split], rotation @ weights[split:]])
