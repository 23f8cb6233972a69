from itertools import islice

import numpy as np
import pytest

from ringkas.errors import InputError
from ringkas.summaries.mmr import MAX_ROUNDS, select

RELEVANCE = np.array([0.9, 0.8, 0.7, 0.1])
SIMILAR = np.array([[1, 0.9, 0, 0], [0.9, 1, 0.2, 0], [0, 0.2, 1, 0], [0, 0, 0, 1]])


def picks(*arguments):
    return [step.pick for step in select(*arguments)]


def test_a_sentence_like_one_picked_falls_behind():
    assert picks(RELEVANCE, SIMILAR.__getitem__, 1) == [0, 1, 2, 3]
    assert picks(RELEVANCE, SIMILAR.__getitem__, 0.85) == [0, 2, 1, 3]


def test_redundancy_is_the_highest_similarity_to_any_pick():
    *_, third = islice(select(RELEVANCE, SIMILAR.__getitem__, 0.85), 3)
    assert third.redundancy[1] == 0.9
    assert third.scores[1] == pytest.approx(0.85 * 0.8 - 0.15 * 0.9)


def test_a_tie_goes_to_the_earlier_sentence_despite_rounding():
    assert picks(np.array([0.3, 0.1 + 0.2]), lambda index: np.zeros(2), 1) == [0, 1]


def test_the_rule_of_admission_can_refuse_bring_company_or_stop():
    answers = {0: (), 1: (1, 3), 2: None}
    assert picks(RELEVANCE, SIMILAR.__getitem__, 1, answers.get) == [1, 3]


def test_a_refused_sentence_that_another_brings_along_has_its_true_score():
    answers = {0: (), 1: (1, 0), 2: None}
    _, second = select(RELEVANCE, SIMILAR.__getitem__, 0.85, answers.get)
    assert (second.pick, second.scores[0]) == (0, pytest.approx(0.85 * 0.9 - 0.15 * 0.9))


def test_no_sentences_give_no_rounds():
    assert picks(np.zeros(0), SIMILAR.__getitem__, 1) == []


def test_an_endless_summary_is_refused():
    nothing = np.zeros(MAX_ROUNDS + 1)
    with pytest.raises(InputError, match="5,000 sentences"):
        picks(nothing, lambda index: nothing, 1)
