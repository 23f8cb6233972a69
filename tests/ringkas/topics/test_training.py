import random
from dataclasses import replace

import numpy as np
import pytest
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import NearestNeighbors

from ringkas.errors import InputError
from ringkas.evaluation.topics import score_held_out
from ringkas.text.stemming import STEMMERS
from ringkas.topics.classifier import classify
from ringkas.topics.corpus import build_corpus
from ringkas.topics.examples import make_example
from ringkas.topics.features import Features, Words
from ringkas.topics.folds import assign_folds
from ringkas.topics.methods import TrainingSet, knn, naive_bayes
from ringkas.topics.options import METHODS, OTHER, STEMMER_NAMES, TrainingOptions
from ringkas.topics.training import train_model
from tests.support.topics import FISHING, WORDS, examples

PLAIN = Features("none", emphasis=False)


def shuffled_labels(each):
    known = examples(each)
    labels = random.Random(1).sample([example.label for example in known], len(known))
    return [replace(example, label=label) for example, label in zip(known, labels, strict=True)]


def sample_of(known):
    corpus, rows = build_corpus(known, PLAIN), np.arange(len(known))
    vectors, _ = corpus.vectors(rows, *corpus.vocabulary(rows))
    return TrainingSet(vectors, corpus.labels, len(corpus.names), np.ones(len(known)))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("stemmer", STEMMER_NAMES)
def test_every_method_learns_with_every_stemmer(method, stemmer):
    training = train_model(examples(), TrainingOptions(method, stemmer))
    result = classify(FISHING, model=training.model)
    assert (result.topic, result.method) == ("kelautan", method)
    assert "melaut" in result.evidence
    assert set(result.evidence) <= set(FISHING.lower().strip(".").split())
    assert score_held_out(training).accuracy > 0.95


def test_every_stemmer_can_be_chosen():
    assert set(STEMMER_NAMES) == set(STEMMERS)


def test_a_stemmed_model_knows_other_forms_of_a_word():
    stemmed, plain = (
        train_model(examples(), TrainingOptions("svm", name)) for name in ("nazief-adriani", "none")
    )
    assert classify("Itu dianyam.", model=stemmed.model).topic == "kerajinan"
    assert classify("Itu dianyam.", model=plain.model).topic == OTHER


@pytest.mark.parametrize("method", METHODS)
def test_two_topics_of_three_articles_are_enough(method):
    training = train_model(examples(3)[:6], TrainingOptions(method))
    assert 0.5 < classify(FISHING, model=training.model).probabilities["kelautan"] < 0.999
    assert classify("", model=training.model).topic == OTHER


@pytest.mark.parametrize("method", METHODS)
def test_labels_that_mean_nothing_give_chance_scores_and_no_confidence(method):
    training = train_model(shuffled_labels(40), TrainingOptions(method))
    assert score_held_out(training).accuracy < 0.5
    assert classify(FISHING, model=training.model).confidence < 0.6


def test_copies_of_an_article_do_not_flatter_the_held_out_score():
    training = train_model(shuffled_labels(20) * 3, TrainingOptions("knn", neighbours=1))
    assert training.setting == {"K": 1}
    assert score_held_out(training).accuracy < 0.55


def test_folds_spread_each_topic_and_keep_groups_whole():
    known = examples(10)
    folds = assign_folds(known, build_corpus(known, PLAIN), 5)
    assert all(np.bincount(folds[start : start + 10]).tolist() == [2] * 5 for start in (0, 10, 20))
    known = [replace(example, group=str(n % 7)) for n, example in enumerate(known)]
    folds = assign_folds(known, build_corpus(known, PLAIN), 5)
    assert len({(example.group, fold) for example, fold in zip(known, folds, strict=True)}) == 7
    assert len(set(folds)) == 5


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("count", [24, 36])
def test_a_topic_that_one_group_holds_is_still_learnt(method, count):
    known = [
        replace(example, group="pesisir" if example.label == "kelautan" else str(n % 3))
        for n, example in enumerate(examples()[:count])
    ]
    training = train_model(known, TrainingOptions(method))
    assert score_held_out(training).topics["kelautan"].recall < 1
    assert classify(FISHING, model=training.model).topic == "kelautan"


def test_examples_of_lainnya_teach_what_fits_no_topic():
    model = train_model(examples(words=WORDS | {OTHER: "hujan petir mendung badai gerimis kabut"})).model
    assert OTHER not in model.topics
    result = classify("Hujan dan petir itu datang dengan kabut di dermaga.", model=model)
    assert (result.topic, result.second_topic) == (OTHER, None)
    assert result.confidence > 0.5 > max(result.probabilities.values())


def test_a_word_counts_for_more_the_earlier_it_stands():
    body = ["awal", *["isi"] * 50, "tengah", *["isi"] * 100, "akhir"]
    counts = Features("none", emphasis=True).count(Words(["judul"], body))
    assert counts["judul"] > counts["awal"] > counts["tengah"] > counts["akhir"] > 0


def test_a_model_trained_on_english_does_not_refuse_english():
    texts = {
        "sea": "The boats and the nets were in the harbour",
        "farm": "The cows and the hens were in the barn",
    }
    known = [
        make_example(label, f"{text} with {n} of them.") for label, text in texts.items() for n in range(5)
    ]
    assert classify(f"{texts['sea']} for the night.", model=train_model(known).model).topic == "sea"


def test_labels_are_folded_and_tiny_topics_are_left_out():
    extra = [make_example(label, FISHING) for label in (" KELAUTAN\xa0", "Salah  Ketik", "salah ketik")]
    training = train_model(examples() + extra)
    assert training.model.topics == tuple(sorted(WORDS))
    assert training.left_out == {"salah ketik": 2}


@pytest.mark.parametrize(
    ("known", "cause"),
    [
        ([], "needs two topics"),
        (examples()[:14], r"pertanian \(12\), kelautan \(2\)"),
        ([make_example(label, FISHING) for label in "ab" * 3], "two different texts"),
        ([make_example(label, f"yang dan {n}") for n, label in enumerate("ab" * 3)], "only stop words"),
        ([make_example(f"t{n // 3}", "ikan") for n in range(603)], "201 topics"),
    ],
)
def test_examples_that_cannot_be_learnt_from_are_refused(known, cause):
    with pytest.raises(InputError, match=cause):
        train_model(known)


@pytest.mark.parametrize(
    "options",
    [
        {"method": "bert"},
        {"stemmer": "x"},
        {"folds": 1},
        {"neighbours": 3},
        {"method": "knn", "neighbours": 0},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        TrainingOptions(**options)


def test_the_classic_methods_weigh_by_tf_times_log_n_over_df():
    corpus = build_corpus([make_example("a", text) for text in ("ikan ikan padi", "padi", "rotan")], PLAIN)
    rows = np.arange(3)
    vectors, lengths = corpus.vectors(rows, *corpus.vocabulary(rows))
    assert corpus.terms == ["ikan", "padi", "rotan"]
    assert vectors.toarray()[0] * lengths[0] == pytest.approx([2 * np.log(3), np.log(3 / 2), 0])


def test_naive_bayes_agrees_with_scikit_learn():
    sample = sample_of(shuffled_labels(10)[:25])
    ours = naive_bayes(sample, 0.1)
    odds = np.exp(sample.vectors @ ours.weights + ours.bias)
    theirs = MultinomialNB(alpha=0.1).fit(sample.vectors, sample.labels).predict_proba(sample.vectors)
    assert odds / odds.sum(axis=1, keepdims=True) == pytest.approx(theirs, abs=0.002)


def test_knn_counts_the_votes_of_scikit_learns_nearest_by_cosine():
    sample = sample_of(shuffled_labels(20))
    nearest = (
        NearestNeighbors(n_neighbors=7, metric="cosine").fit(sample.vectors).kneighbors(sample.vectors)[1]
    )
    scorer = knn(sample, 7)
    for row, neighbours in enumerate(nearest):
        vector = sample.vectors[[row]]
        scores, _ = scorer.score(vector.indices, vector.data)
        assert np.floor(scores * 7).tolist() == np.bincount(sample.labels[neighbours], minlength=3).tolist()
