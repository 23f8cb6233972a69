"""Rebuilds the shipped topic model: `python -m training.topics [OUTPUT]`."""

import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import GroupKFold

from ringkas.topics.calibration import fit_calibration
from ringkas.topics.classifier import SHIPPED
from ringkas.topics.corpus import build_corpus, number
from ringkas.topics.features import Features, Floats
from ringkas.topics.model import TopicModel, Verdict
from ringkas.topics.model_file import save_model
from ringkas.topics.options import OTHER
from training.news_labels import LabelledItem
from training.topic_articles import Article, training_articles
from training.topic_learning import TrainingData, fit, learn_word_vectors

FOLDS = 5
SECOND_LABEL_SHARE = 0.4


class SubjectScores(NamedTuple):
    """Scores against model labels, which may give an item two fair topics."""

    accuracy: float  # the topic is one of the labels; `lainnya` is wrong
    main_accuracy: float  # the topic is the first label
    lainnya: float
    calibration_error: float  # of the confidence, against the first label, over ten bins
    second_share: float  # of the items, those that get a second topic
    second_precision: float  # of the second topics, those that are one of the labels

    def __str__(self) -> str:
        return ", ".join(f"{name} {value:.3f}" for name, value in self._asdict().items())


def score_subjects(items: Sequence[LabelledItem], verdicts: Sequence[Verdict]) -> SubjectScores:
    pairs = list(zip(items, verdicts, strict=True))
    is_main = np.array([verdict.topic == item.topics[0] for item, verdict in pairs])
    confidences = np.array([verdict.confidence for verdict in verdicts])
    gaps = np.bincount(np.minimum(confidences * 10, 9).astype(int), confidences - is_main)
    seconds = [verdict.second_topic in item.topics for item, verdict in pairs if verdict.second_topic]
    return SubjectScores(
        accuracy=fmean(verdict.topic in item.topics for item, verdict in pairs),
        main_accuracy=float(is_main.mean()),
        lainnya=fmean(verdict.topic == OTHER for verdict in verdicts),
        calibration_error=float(np.abs(gaps).sum() / len(pairs)),
        second_share=len(seconds) / len(pairs),
        second_precision=fmean(seconds or [0]),
    )


def seed_words() -> dict[str, set[str]]:
    lists = tomllib.loads(Path(__file__).with_name("topic_seeds.toml").read_text(encoding="utf-8"))
    return {topic: set(words.split()) for topic, words in lists.items()}


def train(articles: Sequence[Article]) -> tuple[TopicModel, dict[str, SubjectScores]]:
    """The model, and its cross-validated scores on whole items, teasers and headlines."""
    corpus = build_corpus([article.example for article in articles], Features("none", emphasis=True))
    topics = tuple(name for name in corpus.names if name != OTHER)
    everything = np.arange(len(articles))
    columns, idf = corpus.vocabulary(everything)
    terms = [corpus.terms[column] for column in columns]
    vectors, _ = corpus.vectors(everything, columns, idf)
    seeds = seed_words()
    data = TrainingData(
        vectors=vectors,
        targets=np.array([_target(article.item, topics) for article in articles]),
        sections=np.array([[one.section_topic == topic for topic in topics] for one in articles], float),
        crawls=number(article.example.group for article in articles),
        seeds=np.array([[term in seeds[topic] for topic in topics] for term in terms], float),
        word_vectors=learn_word_vectors(vectors, idf),
    )

    # Items without tones were picked for being hard, so they would skew the calibration and the scores.
    items = {row: one.item for row, one in enumerate(articles) if one.item and one.item.tones}
    rows = np.array(list(items))
    views = [corpus.vectors(rows, columns, idf, view) for view in range(len(corpus.views))]
    lengths = np.array([view_lengths for _, view_lengths in views])
    scores = np.zeros((*lengths.shape, len(topics)))
    # Whole days are held out together, since many reports of one day tell the same story.
    days = number(article.day or row for row, article in enumerate(articles))
    for training_rows, held_out in GroupKFold(FOLDS).split(everything, groups=days):
        weights, held = fit(data, training_rows).weights, np.isin(rows, held_out)
        scores[:, held] = [(view_vectors @ weights)[held] for view_vectors, _ in views]

    labels = np.tile(corpus.labels[rows], len(views))
    model = TopicModel(
        method="ensemble",
        topics=topics,
        features=corpus.features,
        columns={term: column for column, term in enumerate(terms)},
        idf=idf,
        scorer=fit(data, everything),
        calibration=fit_calibration(np.concatenate(scores), lengths.ravel(), labels, np.ones(len(labels))),
        indonesian=True,
    )
    languages = [articles[row].example.words.indonesian for row in items]
    verdicts = (list(map(model.decide, *view, languages)) for view in zip(scores, lengths, strict=True))
    results = (score_subjects(list(items.values()), view) for view in verdicts)
    return model, dict(zip(("whole", "as teasers", "as headlines"), results, strict=True))


def _target(item: LabelledItem | None, topics: Sequence[str]) -> Floats:
    target = np.zeros(len(topics))
    if item:
        target[topics.index(item.topics[0])] += 1 - SECOND_LABEL_SHARE
        target[topics.index(item.topics[-1])] += SECOND_LABEL_SHARE
    return target


def main() -> None:
    output = Path(sys.argv[1]) if len(sys.argv) > 1 else SHIPPED
    articles = list(training_articles())
    model, validation = train(articles)
    save_model(model, output)
    labelled = sum(article.item is not None for article in articles)
    print(f"{output}: {len(articles)} articles, {labelled} model-labelled, {len(model.columns)} terms")
    for view, scores in validation.items():
        print(f"Cross-validated, {view}: {scores}")


if __name__ == "__main__":
    main()
