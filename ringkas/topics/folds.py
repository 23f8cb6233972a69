"""Which articles are held out together."""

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
    if units.max() == 0:
        raise InputError("All the articles are of one group or have one text, so none can be held out.")
    shares = np.zeros((units.max() + 1, len(corpus.names)))
    np.add.at(shares, (units, corpus.labels), 1 / np.bincount(corpus.labels)[corpus.labels])
    held = np.zeros((folds, len(corpus.names)))
    fold_of = np.zeros(len(shares), dtype=np.intp)
    for unit in np.argsort(-(shares**2).sum(axis=1), kind="stable"):
        # The fold with the least of this unit's topics, and among equals the emptiest.
        fold_of[unit] = (held @ (shares[unit] + 1e-12)).argmin()
        held[fold_of[unit]] += shares[unit]
    return fold_of[units]
