"""Fits the tagger's network by Adam."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ringkas.entities.model import TAGS, WINDOW, Matrix, TaggerModel
from ringkas.entities.words import Reader

SOURCES = 3  # Each set of labels has its own conventions, and so its own hidden bias.
_BATCH = 256


class Examples(NamedTuple):
    features: NDArray[np.int32]  # Table rows, by example, position in the window and feature.
    targets: Matrix  # Tag probabilities.
    sources: NDArray[np.intp]


def concatenate(parts: Iterable[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


class Network:
    """A table row is a projection of what is known about its word, plus a learned offset."""

    def __init__(self, knowledge: Matrix, size: int, hidden: int, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.knowledge = knowledge
        self.offsets = np.zeros((len(knowledge), size), np.float32)
        shapes = {
            "projection": (knowledge.shape[1], size),
            "hidden": (WINDOW * size, hidden),
            "bias": (SOURCES, hidden),
            "output": (hidden, TAGS),
        }
        self.weights = {
            name: self.random.standard_normal(shape, np.float32) / max(shape[0], 100) ** 0.5
            for name, shape in shapes.items()
        }
        self._means = {name: np.zeros_like(values) for name, values in self.weights.items()}
        self._squares = {name: np.zeros_like(values) for name, values in self.weights.items()}
        self._offset_squares = np.full((len(knowledge), 1), 1e-5, np.float32)
        self._steps = 0

    def model(self, reader: Reader, source_shares: list[float]) -> TaggerModel:
        weights = self.weights
        table = self.knowledge @ weights["projection"] + self.offsets
        bias = np.array(source_shares, np.float32) @ weights["bias"]
        return TaggerModel(reader, table, weights["hidden"].copy(), bias, weights["output"].copy())

    def train_epoch(self, examples: Examples, rate: float, offset_rate: float, dropout: float) -> None:
        order = self.random.permutation(len(examples.targets))
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            self._step(Examples(*(column[batch] for column in examples)), rate, offset_rate, dropout)

    def _step(self, batch: Examples, rate: float, offset_rate: float, dropout: float) -> None:
        weights = self.weights
        count, _, features = batch.features.shape
        rows, columns = np.unique(batch.features.ravel(), return_inverse=True)
        ones = np.ones(len(columns), np.float32)
        summing = sparse.csr_matrix((ones, columns, np.arange(0, len(columns) + 1, features)))
        knowledge = self.knowledge[rows]
        inputs = (summing @ (knowledge @ weights["projection"] + self.offsets[rows])).reshape(count, -1)
        input_mask = self._mask(inputs.shape, dropout)
        inputs *= input_mask
        layer = inputs @ weights["hidden"] + weights["bias"][batch.sources]
        layer_mask = self._mask(layer.shape, dropout) * (layer > 0)
        layer *= layer_mask
        scores = layer @ weights["output"]
        scores = np.exp(scores - scores.max(1, keepdims=True))

        by_score = (scores / scores.sum(1, keepdims=True) - batch.targets) / count
        by_layer = by_score @ weights["output"].T * layer_mask
        by_row = summing.T @ (by_layer @ weights["hidden"].T * input_mask).reshape(count * WINDOW, -1)
        gradients = {
            "projection": knowledge.T @ by_row,
            "hidden": inputs.T @ by_layer,
            "bias": np.eye(SOURCES, dtype=np.float32)[batch.sources].T @ by_layer,
            "output": layer.T @ by_score,
        }
        self._steps += 1
        corrected = rate * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            self._means[name] += 0.1 * (gradient - self._means[name])
            self._squares[name] += 0.01 * (gradient**2 - self._squares[name])
            weights[name] -= corrected * self._means[name] / (np.sqrt(self._squares[name]) + 1e-8)
        # A batch touches few rows, so the offsets follow AdaGrad, which leaves the others alone.
        self._offset_squares[rows] += (by_row**2).mean(1, keepdims=True)
        self.offsets[rows] -= offset_rate * by_row / np.sqrt(self._offset_squares[rows])

    def _mask(self, shape: tuple[int, ...], dropout: float) -> Matrix:
        return (self.random.random(shape, np.float32) >= dropout) / np.float32(1 - dropout)
