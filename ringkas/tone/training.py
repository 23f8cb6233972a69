"""Teaching a tone model a user's own labels, starting from what it already knows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax, softmax

from ringkas.errors import InputError
from ringkas.evaluation.tone import ToneScores, score_tones
from ringkas.text.document import Document, preprocess
from ringkas.tone.classifier import tone_of
from ringkas.tone.examples import LabelledText
from ringkas.tone.features import Passage, article_passages, subject_passages
from ringkas.tone.fitting import fit_weights, term_matrix
from ringkas.tone.labels import TONES
from ringkas.tone.model import Floats, Scorer, ToneModel
from ringkas.tone.subjects import subject_named

MIN_EXAMPLES = 5
FOLDS = 5
_FREEDOMS = (3.0, 10.0, 30.0)


@dataclass(frozen=True, slots=True)
class ToneGain:
    before: ToneScores
    after: ToneScores
    """Of each example by a model that was not trained on it."""


@dataclass(frozen=True, slots=True)
class ToneTraining:
    model: ToneModel
    articles: ToneGain | None
    """None where there were too few such labels to learn from."""
    subjects: ToneGain | None
    unused: int
    """Labels of a text with no words, of a subject that it never names, or of a kind with too few."""


class _Example(NamedTuple):
    passages: list[Passage]
    tone: str
    opening: str  # Copies of a text are held out together.


def train_tone(labelled: Iterable[LabelledText], base: ToneModel) -> ToneTraining:
    """Adjust `base` to the labels. Raises InputError if there are too few."""
    texts = [(one, preprocess(one.text, one.title)) for one in labelled]
    whole = [_example(one, doc, article_passages(doc)) for one, doc in texts if one.subject is None]
    article, article_gain = _adjust(base.article, whole)
    model = ToneModel(article, base.subject)
    towards = [
        _example(one, doc, subject_passages(doc, subject_named(name), tone_of(doc, model).probabilities))
        for one, doc in texts
        if (name := one.subject) is not None
    ]
    subject, subject_gain = _adjust(base.subject, towards)
    if not (used := sum(gain.after.examples for gain in (article_gain, subject_gain) if gain)):
        raise InputError(
            f"Learning needs the tones of at least {MIN_EXAMPLES} different articles, or that many towards "
            f"a subject which they name; there are {len(whole)} and {len(towards)}."
        )
    return ToneTraining(ToneModel(article, subject), article_gain, subject_gain, len(texts) - used)


def _example(labelled: LabelledText, document: Document, passages: list[Passage]) -> _Example:
    opening = [document.title, *document.sentences[:1]]
    return _Example(passages, labelled.tone, " ".join(one.text for one in opening if one))


def _adjust(base: Scorer, given: Sequence[_Example]) -> tuple[Scorer, ToneGain | None]:
    """Cross-validation chooses how far the weights may move from those of `base`."""
    examples = [example for example in given if example.passages]
    openings = {opening: n for n, opening in enumerate(dict.fromkeys(one.opening for one in examples))}
    if len(openings) < MIN_EXAMPLES:
        return base, None
    terms = dict.fromkeys(term for one in examples for passage in one.passages for term in passage.terms)
    matrix = term_matrix((one.passages for one in examples), {term: n for n, term in enumerate(terms)})
    before = np.array([base.scores(one.passages).sum(axis=0) for one in examples])
    targets = np.array([[tone == one.tone for tone in TONES] for one in examples], np.float32)
    folds = np.array([openings[one.opening] % FOLDS for one in examples])

    def held_out(freedom: float) -> Floats:
        scores = before.copy()
        for fold in range(FOLDS):
            test, train = np.flatnonzero(folds == fold), np.flatnonzero(folds != fold)
            scores[test] += matrix[test] @ fit_weights(matrix[train], targets[train], freedom, before[train])
        return scores

    trials = {freedom: held_out(freedom) for freedom in _FREEDOMS}
    best = max(trials, key=lambda freedom: (log_softmax(trials[freedom], axis=1) * targets).sum())
    adjusted = _with_changes(base, list(terms), fit_weights(matrix, targets, best, before))
    return adjusted, ToneGain(_score(examples, before), _score(examples, trials[best]))


def _with_changes(base: Scorer, terms: list[str], changes: Floats) -> Scorer:
    rows = {term: row for row, term in enumerate(dict.fromkeys(chain(base.rows, terms)))}
    weights = np.zeros((len(rows), len(TONES)), np.float32)
    weights[: len(base.rows)] = base.weights[:-1]
    weights[[rows[term] for term in terms]] += changes
    return Scorer.of(list(rows), weights)


def _score(examples: Sequence[_Example], scores: Floats) -> ToneScores:
    probabilities = (dict(zip(TONES, row, strict=True)) for row in softmax(scores, axis=1).tolist())
    return score_tones(zip((one.tone for one in examples), probabilities, strict=True))
