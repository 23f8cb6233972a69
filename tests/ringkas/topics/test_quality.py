"""Floors for the shipped model, a little under what it scores."""

from dataclasses import replace

import pytest

from benchmarks.topics import FOUR, held_out_examples
from ringkas.evaluation.topics import score_model
from ringkas.topics.classifier import load_model
from ringkas.topics.corpus import as_teaser


@pytest.fixture(scope="module")
def articles(shared):
    return held_out_examples()


def test_whole_articles(articles):
    scores = score_model(load_model(), articles)
    assert scores.accuracy >= 0.827
    assert scores.calibration_error <= 0.04
    assert scores.lainnya_share <= 0.04
    assert scores.accuracy_of_rest > scores.accuracy


def test_among_four_topics(articles):
    assert score_model(load_model(), articles, FOUR).macro_f1 >= 0.884


def test_teasers(articles):
    scores = score_model(load_model(), [replace(one, words=as_teaser(one.words)) for one in articles])
    assert scores.accuracy >= 0.8
    assert scores.calibration_error <= 0.04
