"""Linear and nearest-neighbour scorers. Each scores a unit vector, given as its columns and values."""

from dataclasses import dataclass

import numpy as np

from ringkas.topics.features import Floats, Integers


@dataclass(frozen=True, slots=True, eq=False)
class Linear:
    """Naive Bayes, the SVM and the ensemble: a weight for each term and label, centred on zero by term."""

    weights: Floats
    bias: Floats

    def score(self, columns: Integers, values: Floats) -> tuple[Floats, Floats]:
        """Each label's score, and each term's contribution to the highest score."""
        weights = self.weights.take(columns, axis=0)
        scores = values @ weights + self.bias
        return scores, values * weights[:, scores.argmax()]

    def fits(self, terms: int, labels: int) -> bool:
        return self.weights.shape == (terms, labels) and self.bias.shape == (labels,)


@dataclass(frozen=True, slots=True, eq=False)
class Neighbours:
    """The training articles' unit vectors as a CSC matrix: term t's entries start at `starts[t]`."""

    starts: Integers
    rows: Integers
    values: Floats
    labels: Integers
    label_count: int
    k: int

    def score(self, columns: Integers, values: Floats) -> tuple[Floats, Floats]:
        """Each label's score, and each term's contribution to the winning neighbours' cosines."""
        sizes = self.starts[columns + 1] - self.starts[columns]
        terms = np.repeat(np.arange(len(columns)), sizes)
        entries = np.arange(len(terms)) + (self.starts[columns] - sizes.cumsum() + sizes)[terms]
        rows, products = self.rows[entries], self.values[entries] * values[terms]
        scores, voters = self.vote(np.bincount(rows, products, len(self.labels)).astype(float))
        won = np.isin(rows, voters[self.labels[voters] == scores.argmax()])
        return scores, np.bincount(terms[won], products[won], len(columns)).astype(float)

    def vote(self, cosines: Floats) -> tuple[Floats, Integers]:
        """Each label's share of the votes, and the voters' rows. A tie goes to the nearer neighbours."""
        nearest = np.argpartition(-cosines, min(self.k, len(cosines)) - 1)[: self.k]
        voters = nearest[cosines[nearest] > 0]
        votes = np.bincount(self.labels[voters], 1 + cosines[voters] / (self.k + 1), self.label_count)
        return votes / self.k, voters

    def fits(self, terms: int, labels: int) -> bool:
        return bool(
            all(part.dtype.kind == "i" for part in (self.starts, self.rows, self.labels))
            and self.starts.shape == (terms + 1,)
            and self.rows.shape == self.values.shape == (self.starts[-1],)
            and np.diff(self.starts, prepend=0).min() >= 0
            and 0 <= self.rows.min() <= self.rows.max() < len(self.labels)
            and 0 <= self.labels.min() <= self.labels.max() < labels == self.label_count
            and self.k > 0
        )


Scorer = Linear | Neighbours
