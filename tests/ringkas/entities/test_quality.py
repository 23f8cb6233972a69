"""Floors just under the figures in docs/quality.md."""

import pytest

from benchmarks.entities import judge_pronouns, score_samples, score_test_quotes
from training.entities.samples import articles, held_out_urls, labels, model_labelled, public

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("shared")]


def test_names_in_news_of_2025():
    assert score_samples(model_labelled("test"), in_article=True)["all"].f1 >= 0.89


def test_names_in_idner_news():
    assert score_samples(public("entities_news_test"))["all"].f1 >= 0.77


def test_quotations_and_their_speakers():
    scores = score_test_quotes()
    assert scores.found >= 0.99
    assert scores.right >= 0.93
    assert scores.wrong <= 0.01


def test_pronouns_rarely_get_the_wrong_speaker():
    verdicts = judge_pronouns()
    assert verdicts["wrong"] < 0.03 * verdicts.total()
    assert verdicts["right"] >= 0.8 * verdicts.total()


def test_no_training_label_comes_from_a_test_article():
    held_out = held_out_urls()
    for row in [*labels("entity"), *labels("pronoun")]:
        assert (articles()[row["article"]]["url"] in held_out) == (row.get("part", "test") == "test")
