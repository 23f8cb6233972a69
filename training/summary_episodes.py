"""What the weights of `learned` are fitted to: in each round of a summary, the outcome of each possible pick.

The outcome of a pick is the finished summary that the current weights would go on to make with it.
"""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from ringkas.summaries.learned import Relevance
from ringkas.summaries.length import Budget
from ringkas.summaries.mmr import Vector
from ringkas.summaries.model import Model
from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.readability import ReadabilityRules
from ringkas.summaries.similarity import Similarity
from ringkas.text.document import Document

Picks = tuple[int, ...]
# Gives a summary's scores by name, each from 0 to 1.
Judge = Callable[[Collection[int]], dict[str, float]]

OPTIONS = SummaryOptions()
CANDIDATES = 10  # Only so many of the best are tried in each round.
EXPLORATION = 0.2  # How often a summary goes on with any of the best four.


class Choice(NamedTuple):
    """One round's candidates, best first. A candidate's MMR score is `unweighted + measures @ weights`."""

    is_first: bool
    unweighted: Vector
    measures: Vector
    outcomes: list[dict[str, float]]


class Episode:
    """One article to summarize. `weights` have a row for the first round and one for the later ones."""

    def __init__(self, document: Document, model: Model, judge: Judge) -> None:
        self.sentences = [sentence for sentence in document.sentences if sentence.tokens]
        self.stems = Similarity(sentence.stems for sentence in self.sentences)
        self.relevance = Relevance(self.sentences, document.title, self.stems, model)
        self.judge = judge

    def outcome(self, weights: Vector) -> dict[str, float]:
        picks = _finish(lambda picks: _Round(self, picks, weights), ())
        return self.judge(picks) if picks else {}

    def choices(self, weights: Vector, random: Random) -> Iterator[Choice]:
        """The rounds of one summary."""
        round_after = cache(lambda picks: _Round(self, picks, weights))
        picks: Picks = ()
        while len(picks) < OPTIONS.sentences:
            here = round_after(picks)
            if not (results := dict(islice(here.admitted(), CANDIDATES))):
                return
            rows = list(results)
            outcomes = [self.judge(_finish(round_after, more)) for more in results.values()]
            yield Choice(not picks, here.unweighted[rows], here.measures[rows], outcomes)
            picks = results[random.choice(rows[:4]) if random.random() < EXPLORATION else rows[0]]


class _Round:
    """The MMR round that follows these picks."""

    def __init__(self, episode: Episode, picks: Picks, weights: Vector) -> None:
        self._picks = picks
        self._rules = ReadabilityRules(episode.sentences, episode.stems, Budget(episode.sentences, OPTIONS))
        self._rules.take(picks)
        redundancy = np.max([np.zeros(len(episode.sentences)), *map(episode.stems.to_sentence, picks)], 0)
        self.unweighted = OPTIONS.lambda_ * episode.relevance.predicted - (1 - OPTIONS.lambda_) * redundancy
        self.measures = OPTIONS.lambda_ * episode.relevance.measures(picks).T
        self._scores = self.unweighted + self.measures @ weights[int(bool(picks))]

    def admitted(self) -> Iterator[tuple[int, Picks]]:
        """The sentences that the rules pass, best first, each with the picks that it leads to."""
        for index in (-self._scores).argsort(kind="stable").tolist():
            if index not in self._picks and not isinstance(group := self._rules.group(index), str):
                yield index, tuple(sorted((*self._picks, *group)))


def _finish(round_after: Callable[[Picks], _Round], picks: Picks) -> Picks:
    while len(picks) < OPTIONS.sentences and (best := next(round_after(picks).admitted(), None)):
        _, picks = best
    return picks
