"""The `learned` method: MMR with relevance from the trained model, under the rules of readability."""

from collections.abc import Sequence

import numpy as np

from ringkas.summaries.features import sentence_features
from ringkas.summaries.headline import HeadlineCoverage
from ringkas.summaries.mmr import Vector
from ringkas.summaries.model import Model
from ringkas.summaries.network import sigmoid
from ringkas.summaries.similarity import Similarity
from ringkas.summaries.weights import Weights
from ringkas.text.document import Sentence

# A word raises ROUGE F when its chance of being in the reference is above F / 2.
BREAK_EVEN = 0.32
# A gain of this many words is a relevance of 0.73.
GAIN_SCALE = 6
# A poor sentence counts as at least this long, or a very short one would win for having the least loss.
MIN_PENALIZED_WORDS = 12
# Relevance per word varies less between sentences, so gains and penalties are scaled down to match.
PER_WORD_SCALE = 0.5
# With a query, the model only decides between sentences that match it about equally.
QUERY_WEIGHT = 0.8
# Bounds memory. Later sentences, past about 80,000 words, have relevance 0 unless a query finds them.
MAX_SCORED = 5_000


def relevance(
    model: Model, sentences: Sequence[Sentence], title: Sentence | None, stems: Similarity, per_word: bool
) -> Vector:
    """From 0 to 1: the expected gain per word under a word limit, else that of the whole sentence."""
    if len(sentences) > MAX_SCORED:
        head = sentences[:MAX_SCORED]
        read = relevance(model, head, title, Similarity(sentence.stems for sentence in head), per_word)
        return np.pad(read, (0, len(sentences) - MAX_SCORED))
    lengths = np.array([len(sentence.tokens) for sentence in sentences], dtype=np.float64)
    kept = model.predict(sentence_features(sentences, title, stems), lengths)
    if per_word:
        return kept
    charged = np.where(kept < BREAK_EVEN, np.maximum(lengths, MIN_PENALIZED_WORDS), lengths)
    return sigmoid((kept - BREAK_EVEN) * charged / GAIN_SCALE)


class AdjustedRelevance:
    """The model's relevance with what a reader of today's portals asks for, which changes with each pick."""

    def __init__(
        self,
        relevance: Vector,
        sentences: Sequence[Sentence],
        title: Sentence | None,
        stems: Similarity,
        weights: Weights,
        per_word: bool,
    ) -> None:
        self._stems, self._weights = stems, weights
        self._scale = PER_WORD_SCALE if per_word else 1
        self._headline = title and HeadlineCoverage(sentences, stems.bags, title, weights)
        self._said: set[str] = set()
        headline = set(title.stems if title else ())
        longest_echo = len(headline) * 7 // 6
        self._fixed: Vector = relevance - self._scale * np.array([
            weights.quotation * (sentence.text[0] in '"“')
            + weights.echo * (len(bag) <= longest_echo and len(bag - headline) <= len(bag) // 7)
            for sentence, bag in zip(sentences, stems.bags, strict=True)
        ])  # fmt: skip

    def at_first(self) -> Vector:
        if not self._headline:
            return self._fixed
        return self._fixed + self._scale * self._weights.first_round * self._headline.gains()

    def after(self, pick: int) -> Vector:
        self._said |= self._stems.bags[pick]
        said = self._stems.sum_by_sentence(self._stems.indicator(self._said)) / self._stems.sizes
        change: Vector = -self._weights.restated * said**2
        if self._headline:
            self._headline.cover(pick)
            change += self._headline.gains()
        return self._fixed + self._scale * change


def prefer_matches(relevance: Vector, matches: Vector) -> Vector:
    """Put the sentences that match a query, which some do, ahead of all that do not."""
    strength = np.where(matches > 0, (1 + matches / matches.max()) / 2, 0)
    return QUERY_WEIGHT * strength + (1 - QUERY_WEIGHT) * relevance
