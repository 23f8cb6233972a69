"""Stratified, grouped folds for cross-validation."""

from collections.abc import Sequence

import numpy as np

from ringkas.errors import InputError
from ringkas.topics.corpus import Corpus, number
from ringkas.topics.examples import Example
from ringkas.topics.features import Integers


def assign_folds(examples: Sequence[Example], corpus: Corpus, folds: int) -> Integers:
    """Each example's fold. Topics are spread evenly; a group is never split, and nor are copies of a text."""
    units = corpus.groups
    if units is None:
        units = number(hash(tuple(example.words.body or example.words.title)) for example in examples)
    shares = np.zeros((units.max() + 1, len(corpus.names)))
    np.add.at(shares, (units, corpus.labels), 1 / np.bincount(corpus.labels)[corpus.labels])
    held = np.zeros((folds, len(corpus.names)))
    fold_of = np.zeros(len(shares), dtype=np.intp)
    for unit in np.argsort(-(shares**2).sum(axis=1), kind="stable"):
        # The fold with the least of this unit's topics, and among equals the emptiest.
        fold_of[unit] = (held @ (shares[unit] + 1e-12)).argmin()
        held[fold_of[unit]] += shares[unit]
    return fold_of[units]


def learnable_rows(corpus: Corpus, folds: Integers) -> Integers:
    """The rows whose label is also in another fold. No held-out model can get the others right."""
    spread = np.array([len(np.unique(folds[corpus.labels == label])) for label in range(len(corpus.names))])
    if spread.max() < 2:
        raise InputError(
            "No topic has articles in two groups, or two different texts, so none can be tested."
        )
    return np.flatnonzero(spread[corpus.labels] > 1)
