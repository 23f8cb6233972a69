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
    gates = sigmoid(alone @ weights["gates"] + weights["gates_bias"])
    if features.ndim > 2:  # Only a batch has padding.
        gates *= lengths > 0
    passed = np.concatenate(before_and_after(gates * (lengths / SUMMARY_WORDS)), -1)
    in_context = np.concatenate((alone, *neighbours(gates), 2 * np.tanh(passed / 2)), -1)
    hidden = np.maximum(in_context @ weights["hidden"] + weights["hidden_bias"], 0)
    output = sigmoid(hidden @ weights["output"] + weights["output_bias"])
    return Layers(alone, gates, in_context, hidden, output)


def neighbours(values: Vector) -> tuple[Vector, Vector]:
    """For each sentence, the previous one's values and the next one's."""
    edge = np.zeros((*values.shape[:-2], 1, values.shape[-1]), values.dtype)
    padded = np.concatenate((edge, values, edge), -2)
    return padded[..., :-2, :], padded[..., 2:, :]


def before_and_after(values: Vector) -> tuple[Vector, Vector]:
    """For each sentence, the sum over all earlier ones and over all later ones."""
    running = np.add.accumulate(values, -2)
    return running - values, running[..., -1:, :] - running


def sigmoid(values: Vector) -> Vector:
    squashed: Vector = 0.5 * np.tanh(0.5 * values) + 0.5
    return squashed
