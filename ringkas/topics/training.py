"""Fits a topic model. One cross-validation chooses its setting, calibrates it and scores it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ringkas.text.term_index import TermIndex
from ringkas.topics.calibration import fit_calibration
from ringkas.topics.corpus import Corpus, Matrix, build_corpus
from ringkas.topics.examples import Example, usable_examples
from ringkas.topics.features import Features, Floats, Integers
from ringkas.topics.folds import assign_folds, learnable_rows
from ringkas.topics.methods import METHOD_TABLE, TrainingSet
from ringkas.topics.model import TopicModel, Verdict
from ringkas.topics.options import OTHER, TrainingOptions
from ringkas.topics.scorers import Linear, Scorer

COSINES_AT_ONCE = 4_000_000
CALIBRATION_ROWS = 30_000


@dataclass(frozen=True, slots=True)
class Training:
    model: TopicModel
    setting: dict[str, float]
    """What validation chose, such as {"K": 11}."""
    left_out: dict[str, int]
    """Labels with too few examples, and how many they had."""
    examples: list[Example]
    held_out: list[Verdict]
    """For each of `examples`, the answer of a model that had not seen it."""
    held_out_teasers: list[Verdict]
    """The same from the title and the first twenty words."""


def train_model(
    examples: Sequence[Example],
    options: TrainingOptions | None = None,
    advance: Callable[[int], None] = lambda steps: None,
) -> Training:
    """The same examples give the same model.

    `advance` is called after each fold, and once more at the end.
    """
    options = options or TrainingOptions()
    examples, left_out = usable_examples(examples)
    corpus = build_corpus(examples, Features(options.chosen_stemmer, emphasis=options.method == "ensemble"))
    method = METHOD_TABLE[options.method]
    candidates = (options.neighbours,) if options.neighbours else method.candidates

    folds = assign_folds(examples, corpus, options.folds)
    learnable = learnable_rows(corpus, folds)
    lengths = np.zeros((len(corpus.views), len(examples)))
    scores = np.zeros((len(candidates), *lengths.shape, len(corpus.names)), dtype=np.float32)
    for fold in np.unique(folds):
        held = np.flatnonzero(folds == fold)
        sample, columns, idf = _sample(corpus, np.flatnonzero(folds != fold))
        scorers = [method.fit(sample, candidate) for candidate in candidates]
        for view in range(len(corpus.views)):
            vectors, lengths[view, held] = corpus.vectors(held, columns, idf, view)
            scores[:, view, held] = _score_rows(scorers, sample, vectors)
        advance(1)

    rows = np.arange(len(examples))
    weights = corpus.weights(rows)
    best = int(((scores[:, 0].argmax(axis=2) == corpus.labels) * weights).sum(axis=1).argmax())
    calibrating = learnable[:: 1 + len(learnable) // CALIBRATION_ROWS]
    sample, columns, idf = _sample(corpus, rows)
    model = TopicModel(
        method=options.method,
        topics=tuple(name for name in corpus.names if name != OTHER),
        features=corpus.features,
        columns=TermIndex(corpus.terms[column] for column in columns),
        idf=idf,
        scorer=method.fit(sample, candidates[best]),
        calibration=fit_calibration(
            np.concatenate(scores[best][:, calibrating]),
            np.concatenate(lengths[:, calibrating]),
            np.tile(corpus.labels[calibrating], len(lengths)),
            np.tile(weights[calibrating], len(lengths)),
        ),
        indonesian=sum(example.words.indonesian for example in examples) >= 0.9 * len(examples),
    )
    languages = [example.words.indonesian for example in examples]
    whole, teasers = (
        list(map(model.decide, scores[best, view], lengths[view].tolist(), languages)) for view in (0, 1)
    )
    advance(1)
    return Training(model, {method.setting: candidates[best]}, left_out, examples, whole, teasers)


def _sample(corpus: Corpus, rows: Integers) -> tuple[TrainingSet, Integers, Floats]:
    """The rows as a training sample, with the columns and IDF of their own vocabulary."""
    columns, idf = corpus.vocabulary(rows)
    vectors, _ = corpus.vectors(rows, columns, idf)
    return TrainingSet(vectors, corpus.labels[rows], len(corpus.names), corpus.weights(rows)), columns, idf


def _score_rows(scorers: Sequence[Scorer], sample: TrainingSet, vectors: Matrix) -> Floats:
    """Scores by scorer, row and label: a batch version of each scorer's `score`."""
    linear = [scorer for scorer in scorers if isinstance(scorer, Linear)]
    if linear:
        return np.array([vectors @ scorer.weights + scorer.bias for scorer in linear])
    voters = [scorer for scorer in scorers if not isinstance(scorer, Linear)]
    by_term = sample.vectors.T.tocsr()
    step = max(COSINES_AT_ONCE // len(sample.labels), 1)
    votes = [
        [voter.vote(cosines)[0] for voter in voters]
        for start in range(0, vectors.shape[0], step)
        for cosines in (vectors[start : start + step] @ by_term).toarray()
    ]
    return np.array(votes).swapaxes(0, 1)
