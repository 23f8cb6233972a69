"""The learning method of the shipped topic model: self-training, with word vectors as a prior.

A teacher learns from the model-labelled items and labels all other articles, helped by their sections.
The model sums a ridge regression on all those labels, an SVM and two kinds of Naive Bayes that follow the
publishers' sections, and the seed words. Every member is linear in the TF-IDF vector, so the word vectors
fold into the weight matrix and do not ship.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ringkas.topics.corpus import Matrix, group_weights, sum_by
from ringkas.topics.features import Floats, Integers
from ringkas.topics.methods import TrainingSet, combine, ensemble
from ringkas.topics.scorers import Linear

# All chosen by cross-validation on the training labels.
CONTEXT_WORDS = 5000
DIMENSIONS = 150
VECTOR_VARIANCE = 0.06  # of the prior along the word vectors, where a word's own weight has variance 1
PENALTY = 1.5
ITERATIONS, TOLERANCE = 25, 1e-8
SECTION_BONUS = 0.25  # added to the teacher's score for the topic of the article's section
TEACHER_SHARPNESS = 12
PSEUDO_LABEL_WEIGHT = 0.3
BAYES_SMOOTHING = 0.03
SECTION_SHARE, BAYES_SHARE, SEED_SHARE = 1.8, 0.6, 0.35  # beside 1 for the ridge regression


@dataclass(frozen=True, slots=True, eq=False)
class TrainingData:
    vectors: Matrix
    targets: Floats  # by article and topic; a row sums to 1, or is all zeros if the article has no label
    sections: Floats  # by article and topic: 1 for the topic that its section names
    crawls: Integers
    seeds: Floats  # by term and topic: 1 for a seed word
    word_vectors: Floats


def learn_word_vectors(vectors: Matrix, idf: Floats) -> Floats:
    """An SVD of the positive PMI between each word and the commonest words, by the articles they share."""
    contexts = np.argsort(idf, kind="stable")[:CONTEXT_WORDS]
    pairs = (vectors.T @ vectors[:, contexts]).tocoo()
    word_totals, context_totals = pairs.sum(axis=1), pairs.sum(axis=0) ** 0.75
    expected = word_totals[pairs.row] * context_totals[pairs.col] / context_totals.sum()
    pairs.data = np.maximum(np.log(pairs.data / expected), 0)
    pairs.eliminate_zeros()
    left, singular_values, _ = randomized_svd(pairs.tocsr(), DIMENSIONS, n_iter=1, random_state=0)
    unit = normalize(left * np.sqrt(singular_values))
    return np.asarray(unit - np.average(unit, axis=0, weights=vectors.sum(axis=0)), np.float32)


def fit(data: TrainingData, rows: Integers) -> Linear:
    vectors, targets = data.vectors[rows], data.targets[rows]
    labelled = targets.any(axis=1)
    known = np.flatnonzero(labelled)
    teacher = _ridge(vectors[known], targets[known], np.ones(len(known)), data.word_vectors)
    guesses = softmax(TEACHER_SHARPNESS * (vectors @ teacher + SECTION_BONUS * data.sections[rows]), axis=1)
    targets = np.where(labelled[:, None], targets, guesses)
    weights = np.where(labelled, 1, PSEUDO_LABEL_WEIGHT * guesses.max(axis=1))

    by_section = _section_sample(data, rows, targets.argmax(axis=1))
    members = [
        (1.0, _ridge(vectors, targets, weights, data.word_vectors)),
        (SECTION_SHARE, ensemble(by_section, c=0.25, bayes_share=1).weights),
        (BAYES_SHARE, _balanced_naive_bayes(by_section)),
        (SEED_SHARE, data.seeds),
    ]
    return combine(members, vectors)


def _section_sample(data: TrainingData, rows: Integers, subjects: Integers) -> TrainingSet:
    """Articles labelled by section, and by subject if they have no section or no section names it."""
    sections = data.sections[rows]
    has_section = sections.any(axis=1)
    by_subject = ~has_section | ~sections.any(axis=0)[subjects]
    chosen = np.concatenate([rows[has_section], rows[by_subject]])
    labels = np.concatenate([sections[has_section].argmax(axis=1), subjects[by_subject]])
    return TrainingSet(
        data.vectors[chosen], labels, sections.shape[1], group_weights(data.crawls[chosen], labels)
    )


def _balanced_naive_bayes(sample: TrainingSet) -> Floats:
    """Multinomial Naive Bayes in which every topic has the same total weight."""
    weights = sample.weights / np.bincount(sample.labels, sample.weights)[sample.labels]
    totals = sum_by(sample.labels, sample.vectors, weights / weights.mean()).toarray() + BAYES_SMOOTHING
    return np.asarray(np.log(totals / totals.sum(axis=1, keepdims=True)).T)


def _ridge(vectors: Matrix, targets: Floats, weights: Floats, word_vectors: Floats) -> Floats:
    """Weights by term and topic, under a prior in which words with similar vectors get similar weights.

    Small topics are weighted up. The dual problem is solved by conjugate gradients, for all topics at once.
    """
    balanced = weights * (targets @ (weights @ targets) ** -0.5)
    scale = np.sqrt(balanced * weights.sum() / balanced.sum(), dtype=np.float32)[:, None]

    def term_weights(dual: Floats) -> Floats:
        own = vectors.T @ (scale * dual)
        return np.asarray(own + VECTOR_VARIANCE * (word_vectors @ (word_vectors.T @ own)))

    residual = (scale * (targets - 1 / targets.shape[1])).astype(np.float32)
    dual, direction, error = np.zeros_like(residual), residual, (residual**2).sum(axis=0)
    for _ in range(ITERATIONS):
        if error.min() < TOLERANCE:
            break
        product = scale * (vectors @ term_weights(direction)) + PENALTY * direction
        step = error / (direction * product).sum(axis=0)
        dual, residual = dual + step * direction, residual - step * product
        error, previous = (residual**2).sum(axis=0), error
        direction = residual + error / previous * direction
    return term_weights(dual)
