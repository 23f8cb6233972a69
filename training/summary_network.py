"""Fitting the summary network: its gradients, and AdamW."""

from typing import NamedTuple

import numpy as np

from ringkas.summaries.mmr import Vector
from ringkas.summaries.network import SUMMARY_WORDS, Weights, before_and_after, forward, neighbours

UNITS, GATES, HIDDEN = 96, 8, 48
EPOCHS, BATCH, RATE, DECAY, DROPOUT = 90, 32, 0.012, 0.1, 0.55
# The share of articles shown without their title, so that one model serves both cases.
UNTITLED = 0.3
# Added to the standardized features: the corpus is small enough to be learned by heart.
NOISE = 0.2
# The second output, whether the sentence is in the extractive reference, only helps the first to learn.
OUTPUT_WEIGHTS = (1, 0.5)


class Examples(NamedTuple):
    """Arrays of articles × sentences (× values), padded with sentences of length 0."""

    features: Vector
    untitled_features: Vector
    lengths: Vector
    targets: Vector


def fit(examples: Examples, seed: int = 0) -> dict[str, Vector]:
    """Weights for standardized features."""
    random = np.random.default_rng(seed)
    weights = initial_weights(examples.features.shape[-1], random)
    means = {name: np.zeros_like(values) for name, values in weights.items()}
    squares = {name: np.zeros_like(values) for name, values in weights.items()}
    count = len(examples.lengths)
    batches = [
        batch
        for _ in range(EPOCHS)
        for batch in np.array_split(random.permutation(count), count // BATCH + 1)
    ]
    for step, batch in enumerate(batches, 1):
        untitled = random.random((len(batch), 1, 1)) < UNTITLED
        features = np.where(untitled, examples.untitled_features[batch], examples.features[batch])
        features += NOISE * random.standard_normal(features.shape, np.float32)
        dropout = (random.random((*features.shape[:2], UNITS), np.float32) > DROPOUT) / np.float32(
            1 - DROPOUT
        )
        slopes = gradients(weights, features, examples.lengths[batch], examples.targets[batch], dropout)
        rate = RATE * min(step / 30, 1) * (1 - step / len(batches))
        for name, values in weights.items():
            means[name] += 0.1 * (slopes[name] - means[name])
            squares[name] += 0.01 * (slopes[name] ** 2 - squares[name])
            change = means[name] / (np.sqrt(squares[name] / (1 - 0.99**step)) + 1e-8)
            values -= rate * (change if name.endswith("_bias") else change + DECAY * values)
    return weights


def initial_weights(features: int, random: np.random.Generator) -> dict[str, Vector]:
    shapes = {
        "alone": (features, UNITS),
        "gates": (UNITS, GATES),
        "hidden": (UNITS + 4 * GATES, HIDDEN),
        "output": (HIDDEN, len(OUTPUT_WEIGHTS)),
    }
    weights: dict[str, Vector] = {}
    for name, (inputs, outputs) in shapes.items():
        weights[name] = random.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)
        weights[f"{name}_bias"] = np.zeros(outputs, np.float32)
    return weights


def gradients(
    weights: Weights, features: Vector, lengths: Vector, targets: Vector, dropout: Vector
) -> Weights:
    """Of the cross-entropy, each sentence weighing as much as it has words."""
    layers = forward(weights, features, lengths, dropout)
    share = lengths[..., None] / SUMMARY_WORDS
    slopes: dict[str, Vector] = {}

    def through(name: str, inputs: Vector, slope: Vector) -> Vector:
        """Note one layer's gradients, and return the slope at its inputs."""
        slopes[name] = np.tensordot(inputs, slope, ((0, 1), (0, 1)))
        slopes[f"{name}_bias"] = slope.sum((0, 1))
        return slope @ weights[name].T

    at_output = (layers.output - targets) * share * np.array(OUTPUT_WEIGHTS, np.float32)
    at_hidden = through("output", layers.hidden, at_output) * (layers.hidden > 0)
    at_context = through("hidden", layers.in_context, at_hidden)
    at_context[..., -2 * GATES :] *= 1 - (layers.in_context[..., -2 * GATES :] / 2) ** 2
    previous, following, before, after = np.split(at_context[..., UNITS:], 4, -1)
    # What a sentence took from earlier ones flows back from later ones, and the other way round.
    at_gates = neighbours(previous)[1] + neighbours(following)[0]
    at_gates += share * (before_and_after(before)[1] + before_and_after(after)[0])
    at_alone = through("gates", layers.alone, at_gates * layers.gates * (1 - layers.gates))
    through("alone", features, (at_alone + at_context[..., :UNITS]) * (layers.alone > 0) * dropout)
    return slopes
