"""The `learned` method: MMR with relevance from the trained model, under the rules of readability."""

from collections.abc import Sequence

import numpy as np

from ringkas.summaries.features import sentence_features
from ringkas.summaries.headline import HeadlineCoverage
from ringkas.summaries.mmr import Vector
from ringkas.summaries.model import Model
from ringkas.summaries.network import sigmoid
from ringkas.summaries.similarity import Similarity
from ringkas.summaries.weights import FIRST_ROUND, LATER_ROUNDS, Weights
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
# Sentences further down than this lose no more for their place.
LAST_PLACE = 40

_WEIGHTS = np.array([FIRST_ROUND, LATER_ROUNDS])


class Relevance:
    """The model's prediction, adjusted for what a reader of today's portals asks for."""

    def __init__(
        self,
        sentences: Sequence[Sentence],
        title: Sentence | None,
        stems: Similarity,
        model: Model,
        per_word: bool = False,
    ) -> None:
        self.predicted = _predict(model, sentences, title, stems, per_word)
        self._stems = stems
        self._weights = _WEIGHTS * (PER_WORD_SCALE if per_word else 1)
        self._headline = title and HeadlineCoverage(sentences, stems.bags, title)
        self._is_quotation = np.array([sentence.text[0] in '"“' for sentence in sentences])
        self._place = np.log1p(np.minimum(np.arange(len(sentences)), LAST_PLACE))

    def given(self, picks: Sequence[int]) -> Vector:
        """Each sentence's relevance to a summary that has these sentences so far."""
        adjusted: Vector = self.predicted + self._weights[int(bool(picks))] @ self.measures(picks)
        return adjusted

    def measures(self, picks: Sequence[int]) -> Vector:
        """A row for each field of `Weights`, and a column for each sentence."""
        table = np.zeros((len(Weights._fields), len(self.predicted)))
        table[0], table[1] = self._is_quotation, self._place
        if picks:
            said = set().union(*(self._stems.bags[pick] for pick in picks))
            table[2] = (self._stems.shared(said) / self._stems.sizes) ** 2
        if self._headline:
            table[3:] = self._headline.gains(picks)
        return table

    def for_query(self, matches: Vector) -> Vector:
        """Put the sentences that match a query, which some do, ahead of all that do not."""
        strength = np.where(matches > 0, (1 + matches / matches.max()) / 2, 0)
        return QUERY_WEIGHT * strength + (1 - QUERY_WEIGHT) * self.predicted


def _predict(
    model: Model, sentences: Sequence[Sentence], title: Sentence | None, stems: Similarity, per_word: bool
) -> Vector:
    """From 0 to 1: the expected gain per word under a word limit, else that of the whole sentence."""
    if len(sentences) > MAX_SCORED:
        head = sentences[:MAX_SCORED]
        read = _predict(model, head, title, Similarity(sentence.stems for sentence in head), per_word)
        return np.pad(read, (0, len(sentences) - MAX_SCORED))
    lengths = np.array([len(sentence.tokens) for sentence in sentences], dtype=np.float64)
    kept = model.predict(sentence_features(sentences, title, stems), lengths)
    if per_word:
        return kept
    charged = np.where(kept < BREAK_EVEN, np.maximum(lengths, MIN_PENALIZED_WORDS), lengths)
    return sigmoid((kept - BREAK_EVEN) * charged / GAIN_SCALE)
