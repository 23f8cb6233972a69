"""The `learned` method: MMR with relevance from the trained model, under the rules of readability."""

from collections.abc import Sequence

import numpy as np

from ringkas.summaries.features import sentence_features
from ringkas.summaries.mmr import Vector
from ringkas.summaries.model import Model
from ringkas.summaries.network import sigmoid
from ringkas.summaries.similarity import Similarity
from ringkas.text.document import Sentence

# A word raises ROUGE F when its chance of being in the reference is above F / 2.
BREAK_EVEN = 0.32
# A gain of this many words is a relevance of 0.73.
GAIN_SCALE = 6
# A poor sentence counts as at least this long, or a very short one would win for having the least loss.
MIN_PENALIZED_WORDS = 12
# The first pick is mostly the model's, so that the summary keeps the lead that the rest builds on.
FIRST_ROUND_SHARE = 0.3
# A quotation mostly restates the narration. Filler says only that something drew attention, and an echo
# is the headline over again.
QUOTE_PENALTY, FILLER_PENALTY, ECHO_PENALTY = 0.1, 0.25, 0.3
_FILLER = frozenset({"sorot", "hati", "bincang", "beber", "pandang", "tanya", "bicara"})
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


def penalties(sentences: Sequence[Sentence], stems: Similarity, title: Sentence | None) -> Vector:
    """What a reader of today's portals holds against a sentence, and the model's references did not."""
    headline = set(title.stems if title else ())
    return np.array([
        QUOTE_PENALTY * (sentence.text[0] in '"“')
        + FILLER_PENALTY * (len(bag) < 12 and not _FILLER.isdisjoint(bag))
        + ECHO_PENALTY * (len(bag - headline) <= len(bag) // 7)
        for sentence, bag in zip(sentences, stems.bags, strict=True)
    ])  # fmt: skip


def prefer_matches(relevance: Vector, matches: Vector) -> Vector:
    """Put the sentences that match a query, which some do, ahead of all that do not."""
    strength = np.where(matches > 0, (1 + matches / matches.max()) / 2, 0)
    return QUERY_WEIGHT * strength + (1 - QUERY_WEIGHT) * relevance
