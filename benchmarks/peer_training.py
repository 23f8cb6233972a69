"""Trains the peers' models on Ringkas's own training data. No benchmark counts the time that this takes."""

import pickle
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pycrfsuite
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.peers import TOKEN, new_stemmer, stems, token_features
from training.corpora import rows
from training.news_labels import labelled_items

_EXAMPLES = 3000


def train(models: Path) -> None:
    stem = new_stemmer()

    def fit(classifier: Any, examples: Sequence[tuple[str, str]]) -> Any:
        texts, labels = zip(*random.Random(1).sample(examples, _EXAMPLES), strict=True)
        pipeline = make_pipeline(TfidfVectorizer(sublinear_tf=True), classifier)
        return pipeline.fit([stems(text, stem) for text in texts], labels)

    topics = [(f"{row['title']} {row['text']}", row["topic"]) for row in rows("topics_train")]
    tones = [(f"{one.title} {one.text}", one.tones[0]) for one in labelled_items("train") if one.tones]
    classifiers = fit(LinearSVC(), topics), fit(LogisticRegression(), tones)
    _train_tagger(models / "names.crfsuite")
    (models / "classifiers.pickle").write_bytes(pickle.dumps(classifiers))


def _train_tagger(path: Path) -> None:
    trainer = pycrfsuite.Trainer(params={"c1": 0.1, "c2": 0.1, "max_iterations": 100}, verbose=False)
    for row in rows("entities_news_train") + rows("entities_nergrit"):
        tokens = list(TOKEN.finditer(row["text"]))
        tags = [_tag(token.start(), row["entities"]) for token in tokens]
        trainer.append(token_features([token[0] for token in tokens]), tags)
    trainer.train(str(path))


def _tag(offset: int, entities: Sequence[tuple[int, int, str]]) -> str:
    for start, end, kind in entities:
        if start <= offset < end:
            return f"{'B' if offset == start else 'I'}-{kind}"
    return "O"
