from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, confusion_matrix, precision_recall_fscore_support

from ringkas.errors import InputError
from ringkas.evaluation.topics import score_model, score_topics, score_verdicts
from ringkas.topics.classifier import load_model
from ringkas.topics.examples import make_example
from ringkas.topics.model import Verdict
from ringkas.topics.options import OTHER

labels = st.sampled_from("abcd")


def verdict(topic, a, b, c):
    return Verdict(topic, max(a, b, c), {"a": a, "b": b, "c": c})


@settings(max_examples=40)
@given(st.lists(st.tuples(labels, labels), min_size=1).filter(lambda pairs: len({*sum(pairs, ())}) > 1))
def test_scores_agree_with_scikit_learn(pairs):
    truth, predicted = zip(*pairs, strict=True)
    scores = score_topics(iter(pairs))
    precision, recall, f1, support = precision_recall_fscore_support(truth, predicted, zero_division=0)
    assert scores.accuracy == pytest.approx(accuracy_score(truth, predicted))
    assert scores.macro_f1 == pytest.approx(f1[support > 0].mean())
    for n, ours in enumerate(scores.topics.values()):
        theirs = (precision[n], recall[n], f1[n], support[n])
        assert (ours.precision, ours.recall, ours.f1, ours.support) == pytest.approx(theirs)
    assert [list(row.values()) for row in scores.confusion.values()] == confusion_matrix(
        truth, predicted
    ).tolist()
    assert score_topics({**Counter(pairs), ("z", "z"): 0}) == scores


def test_no_pairs_score_zero():
    scores = score_topics([])
    assert (scores.articles, scores.accuracy, scores.macro_f1, scores.topics) == (0, 0, 0, {})


def test_lainnya_is_reported_beside_the_most_probable_topic():
    scores = score_verdicts(
        [
            ("a", verdict("a", 0.9, 0.1, 0)),
            ("b", verdict("a", 0.9, 0.1, 0)),
            ("b", verdict("b", 0, 1, 0)),
            ("c", verdict(OTHER, 0.3, 0.3, 0.4)),
            (OTHER, verdict(OTHER, 0.3, 0.3, 0.4)),
            (OTHER, verdict("b", 0, 1, 0)),
        ]
    )
    assert (scores.articles, scores.accuracy, scores.lainnya_share) == (4, 0.75, 0.25)
    assert (scores.accuracy_of_rest, scores.lainnya_recall) == (pytest.approx(2 / 3), 0.5)
    assert scores.calibration_error == pytest.approx((2 * 0.4 + 0 + 0.6) / 4)


def test_among_some_topics_the_others_neither_count_nor_compete():
    answers = [("a", verdict("c", 0.3, 0.1, 0.6)), ("c", verdict("a", 1, 0, 0))]
    scores = score_verdicts(answers, among=("a", "b"))
    assert (scores.articles, scores.accuracy) == (1, 1)


def test_a_label_matches_the_models_topic_however_it_is_spaced():
    example = make_example("Gaya Hidup", "Wisatawan mencicipi kuliner di hotel itu.")  # fiction
    assert score_model(load_model(), [example]).confusion == {"gaya_hidup": {"gaya_hidup": 1}}


def test_labels_and_topics_that_the_model_lacks_are_named():
    with pytest.raises(InputError, match="cross-validate"):
        score_model(load_model(), [make_example("kelautan", "ikan")])
    with pytest.raises(InputError, match="no topic 'bola'"):
        score_model(load_model(), [make_example("hukum", "jaksa")], among=["hukum", "bola"])
