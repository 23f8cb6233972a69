"""Finds the names in an article's sentences, each occurrence on its own."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ringkas.entities.entity import HEADLINE, Mention
from ringkas.entities.headlines import to_sentence_case
from ringkas.entities.model import Model, windows
from ringkas.entities.words import INDENT, LENGTH, SEPARATOR, WIDTH

# A word less likely than this to be a name is dropped, even if the article uses it as one elsewhere.
_FAINT = 0.01


class Tagged(NamedTuple):
    mention: Mention
    scores: list[float]  # The probability of each kind. Their sum is the probability that it is a name.


def tagger_input(sentences: Sequence[str], headline: str, model: Model) -> str:
    """The headline and the sentences as one text."""
    body = SEPARATOR.join(sentences)
    return SEPARATOR.join(["", to_sentence_case(headline, body, model.reader.rows), body, ""])


def tag(sentences: Sequence[str], headline: str, model: Model) -> list[Tagged]:
    """The likely names, and the single words that are only possibly names, in reading order."""
    words = model.reader.read(tagger_input(sentences, headline, model))
    around = windows(words)
    probabilities = model.predict(words, around)
    kept = (probabilities[0] < 1 - _FAINT).nonzero()[0]
    if not len(kept):
        return []
    positions, probabilities = around[kept, 0], probabilities.take(kept, 1)
    begins, continues = probabilities[1:4], probabilities[4:]
    likely = probabilities[0] < 0.5
    joined = np.add.reduce(continues - begins) > 0
    joined[1:] &= (positions[1:] - positions[:-1] == 1) & likely[1:] & likely[:-1]
    joined[0] = False
    firsts = (~joined).nonzero()[0]
    lasts = np.append(firsts[1:], len(kept)) - 1
    scores = np.add.reduceat(begins + continues, firsts, 1) / (lasts - firsts + 1)

    offsets = words[:, WIDTH].cumsum()[positions - 1] + words[positions, INDENT]
    starts, ends = offsets[firsts].tolist(), (offsets + words[positions, LENGTH])[lasts].tolist()
    texts = [headline, *sentences]
    gap = len(SEPARATOR)
    text_starts = list(accumulate([len(text) + gap for text in texts], initial=gap))
    found = []
    for start, end, its_scores in zip(starts, ends, scores.T.tolist(), strict=True):
        n = bisect_right(text_starts, start) - 1
        start, end = start - text_starts[n], end - text_starts[n]
        name = texts[n][start:end]
        if (
            "(" in name
            and name.count("(") > name.count(")")
            and (closing := texts[n].find(")", end, end + 2)) > 0
        ):
            name, end = texts[n][start : closing + 1], closing + 1  # PT Pertamina (Persero)
        found.append(Tagged(Mention(n + HEADLINE, start, end, name), its_scores))
    return found
