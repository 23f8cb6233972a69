"""The small network that predicts how much of each sentence a person's summary would keep.

People read from the top and stop when their summary is full. So the first layer judges each sentence alone,
through a few gates, and the second also sees its neighbours' gates and how many words passed each gate
before and after it.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ringkas.summaries.mmr import Vector

Weights = Mapping[str, Vector]

# The length of the reference summaries.
SUMMARY_WORDS = 60


class Layers(NamedTuple):
    """The output, and the values on the way that training needs."""

    alone: Vector
    gates: Vector
    in_context: Vector
    hidden: Vector
    output: Vector


def forward(weights: Weights, features: Vector, lengths: Vector, dropout: Vector | None = None) -> Layers:
    """Run on one article (sentences × features), or on a batch padded with sentences of length 0."""
    lengths = lengths[..., None]
    alone = np.maximum(features @ weights["alone"] + weights["alone_bias"], 0)
    if dropout is not None:
        alone *= dropout
    gates = sigmoid(alone @ weights["gates"] + weights["gates_bias"]) * (lengths > 0)
    passed = before_and_after(gates * (lengths / SUMMARY_WORDS))
    in_context = np.concatenate((alone, *neighbours(gates), np.tanh(np.concatenate(passed, -1) / 2) * 2), -1)
    hidden = np.maximum(in_context @ weights["hidden"] + weights["hidden_bias"], 0)
    output = sigmoid(hidden @ weights["output"] + weights["output_bias"])
    return Layers(alone, gates, in_context, hidden, output)


def neighbours(values: Vector) -> tuple[Vector, Vector]:
    """For each sentence, the previous one's values and the next one's."""
    previous, following = np.zeros((2, *values.shape), values.dtype)
    previous[..., 1:, :] = values[..., :-1, :]
    following[..., :-1, :] = values[..., 1:, :]
    return previous, following


def before_and_after(values: Vector) -> tuple[Vector, Vector]:
    """For each sentence, the sum over all earlier ones and over all later ones."""
    running = values.cumsum(-2)
    return running - values, running[..., -1:, :] - running


def sigmoid(values: Vector) -> Vector:
    return np.tanh(values / 2) / 2 + 0.5
