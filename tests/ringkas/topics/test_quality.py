"""Floors for the shipped model, a little under what it scores."""

from dataclasses import replace

import pytest

from benchmarks.topics import FOUR, TWELVE, held_out_examples, subject_scores
from ringkas.evaluation.topics import score_model
from ringkas.topics.classifier import load_model
from ringkas.topics.corpus import as_teaser


@pytest.fixture(scope="module")
def articles(shared):
    return held_out_examples()


@pytest.mark.parametrize(("file", "accuracy"), [("feed_items", 0.9), ("fortnight", 0.95)])
def test_by_subject(shared, file, accuracy):
    scores = subject_scores(load_model(), file)
    assert scores.accuracy >= accuracy
    assert scores.lainnya <= 0.02
    assert scores.calibration_error <= 0.04
    assert scores.second_share >= 0.05
    assert scores.second_precision >= 0.6


def test_by_section(articles):
    scores = score_model(load_model(), articles, TWELVE)
    assert scores.accuracy >= 0.82
    assert scores.lainnya_share <= 0.02


def test_by_section_among_four_topics(articles):
    assert score_model(load_model(), articles, FOUR).macro_f1 >= 0.878


def test_by_section_as_teasers(articles):
    teasers = [replace(one, words=as_teaser(one.words)) for one in articles]
    assert score_model(load_model(), teasers, TWELVE).accuracy >= 0.787
