"""Examples as sparse matrices: counted once, then weighted anew for each fold."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from ringkas.errors import InputError
from ringkas.text.stopwords import STOPWORDS
from ringkas.topics.examples import Example
from ringkas.topics.features import Features, Floats, Integers, Words, is_content_term
from ringkas.topics.options import OTHER

Matrix: TypeAlias = "csr_array[np.float32]"

TEASER_WORDS = 20
HEADLINE_WORDS = 10
SMALL_CELL = 20


@dataclass(frozen=True, slots=True, eq=False)
class Corpus:
    features: Features
    names: tuple[str, ...]
    """The labels in order, with `lainnya` last."""
    labels: Integers
    groups: Integers | None
    terms: list[str]
    views: tuple[Matrix, ...]
    """Term counts of each article whole, as a feed's teaser and as a headline."""

    def vocabulary(self, rows: Integers) -> tuple[Integers, Floats]:
        """The columns of the terms that are frequent enough in these rows, and their IDF, log(N/df)."""
        counts = self.views[0][rows]
        frequency = np.bincount(counts.indices, minlength=len(self.terms))
        kept = frequency >= min(1 + len(rows) // 8000, 5)
        if self.groups is not None and len(np.unique(self.groups[rows])) >= 10:
            # A term that only one of many groups uses is usually its boilerplate, or a short-lived name.
            kept &= np.bincount(sum_by(self.groups[rows], counts).indices, minlength=len(self.terms)) > 1
        columns = np.flatnonzero(kept)
        return columns, np.log(len(rows) / frequency[columns]).astype(np.float32)

    def vectors(self, rows: Integers, columns: Integers, idf: Floats, view: int = 0) -> tuple[Matrix, Floats]:
        """TF-IDF vectors scaled to unit length, and their lengths before scaling."""
        matrix = _select(self.views[view][rows], columns)
        matrix.data = self.features.weigh(matrix.data, idf[matrix.indices]).astype(np.float32)
        lengths = np.sqrt(matrix.power(2).sum(axis=1))
        matrix.data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(matrix.indptr))
        return matrix, lengths

    def weights(self, rows: Integers) -> Floats:
        if self.groups is None:
            return np.ones(len(rows))
        return group_weights(self.groups[rows], self.labels[rows])


def group_weights(groups: Integers, labels: Integers) -> Floats:
    """Sample weights that keep one large group from dominating a topic."""
    cells = groups * (labels.max() + 1) + labels
    sizes = np.maximum(np.bincount(cells)[cells], SMALL_CELL)
    return np.asarray(sizes**-0.5)


def sum_by(keys: Integers, matrix: Matrix, weights: Floats | None = None, size: int | None = None) -> Matrix:
    """For each key, the weighted sum of the rows that have it."""
    values = np.ones(len(keys)) if weights is None else weights
    shape = (size or int(keys.max()) + 1, len(keys))
    sums: Matrix = csr_array((values.astype(np.float32), (keys, np.arange(len(keys)))), shape=shape) @ matrix
    return sums


def build_corpus(examples: Sequence[Example], features: Features) -> Corpus:
    names = tuple(sorted({example.label for example in examples}, key=lambda name: (name == OTHER, name)))
    seen: dict[str, int] = defaultdict(count().__next__)
    counted = [
        _pack((features.count(view(example.words)) for example in examples), seen)
        for view in (_whole, as_teaser, as_headline)
    ]
    # Sorted, so that a model's list of terms keeps no trace of any article's word order.
    unwanted = STOPWORDS if features.stemmer == "none" else frozenset()
    terms = sorted(term for term in seen if is_content_term(term) and term not in unwanted)
    if not terms:
        raise InputError("The articles hold only stop words and numbers, so there is nothing to learn from.")
    columns = np.array([seen[term] for term in terms])
    grouped = any(example.group is not None for example in examples)
    return Corpus(
        features=features,
        names=names,
        labels=np.array([names.index(example.label) for example in examples]),
        groups=number(example.group for example in examples) if grouped else None,
        terms=terms,
        views=tuple(
            _select(csr_array(parts, shape=(len(examples), len(seen))), columns) for parts in counted
        ),
    )


def number(keys: Iterable[Hashable]) -> Integers:
    """Encode keys as integers, from 0 in order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def _select(matrix: Any, columns: Integers) -> Matrix:
    selected: Matrix = matrix[:, columns]
    return selected


def _whole(words: Words) -> Words:
    return words


def as_teaser(words: Words) -> Words:
    return words._replace(body=words.body[:TEASER_WORDS])


def as_headline(words: Words) -> Words:
    return words._replace(body=[] if words.title else words.body[:HEADLINE_WORDS])


def _pack(rows: Iterable[Counter[str]], seen: dict[str, int]) -> tuple[Floats, Integers, Integers]:
    values, columns, starts = array("f"), array("i"), array("i", [0])
    for counts in rows:
        values.extend(counts.values())
        columns.extend(map(seen.__getitem__, counts))
        starts.append(len(columns))
    return np.asarray(values), np.asarray(columns), np.asarray(starts)
