"""Topic quality by subject and by section, and speed: `python -m benchmarks.topics [--peers] [--methods]`.

`--peers` adds tuned scikit-learn. `--methods` adds `naive-bayes`, `knn` and `svm` under each stemmer, trained
on the shipped model's labelled articles. Each takes some minutes.
"""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ringkas.evaluation.topics import score_model, score_topics
from ringkas.text.document import preprocess
from ringkas.topics.classifier import SHIPPED, TopicModel, classify, classify_document, load_model
from ringkas.topics.corpus import as_headline, as_teaser
from ringkas.topics.examples import Example, make_example
from ringkas.topics.model import Verdict
from ringkas.topics.model_file import read_model
from ringkas.topics.options import METHODS, OTHER, TrainingOptions
from ringkas.topics.training import train_model
from training.corpora import rows
from training.news_labels import labelled_items
from training.topic_articles import training_articles
from training.topics import SubjectScores, score_subjects

FOUR = ("edukasi", "hukum", "olahraga", "politik")
# The topics that publishers' sections are grouped into. Only these compete when sections are the truth.
TWELVE = (
    *FOUR,
    *("ekonomi", "gaya_hidup", "hiburan", "internasional", "kesehatan", "otomotif", "sains", "teknologi"),
)


def subject_scores(model: TopicModel, file: str) -> SubjectScores:
    """Scores on the model-labelled test items of `feed_items` or `fortnight`."""
    items = [item for item in labelled_items("test") if item.file == file]
    results = (classify(item.text, item.title, model) for item in items)
    return score_subjects(items, [Verdict(one.topic, one.confidence, one.probabilities) for one in results])


def held_out_examples() -> list[Example]:
    return [
        make_example(row["topic"], row["text"], row["title"], row["portal"]) for row in rows("topics_test")
    ]


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def _print_model(name: str, model: TopicModel, examples: Sequence[Example]) -> None:
    twelve, four, every = (score_model(model, examples, among) for among in (TWELVE, FOUR, ()))
    print(
        f"{name:36} {twelve.accuracy:8.3f} {four.macro_f1:8.3f} {twelve.calibration_error:11.3f}"
        f" {twelve.lainnya_share:8.3f} {every.accuracy:8.3f}",
        flush=True,
    )


def _print_peers(test: list[dict[str, Any]]) -> float:
    """Each peer is tuned by leaving out crawls. Returns the last one's seconds an article."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.model_selection import GridSearchCV, StratifiedGroupKFold
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.svm import LinearSVC

    train = rows("topics_train") + rows("topics_train_damaged")
    texts = [f"{row['title']} {row['text']}" for row in test]
    truth = np.array([row["topic"] for row in test])
    vectorizer = TfidfVectorizer(sublinear_tf=True, min_df=3)
    known = vectorizer.fit_transform(f"{row['title']} {row['text']}" for row in train)
    unknown = vectorizer.transform(texts)
    for peer, grid in (
        (MultinomialNB(), {"alpha": [0.003, 0.01, 0.03]}),
        (LinearSVC(class_weight="balanced", tol=0.05, random_state=0), {"C": [0.05, 0.2, 1]}),
    ):
        search = GridSearchCV(peer, grid, scoring="f1_macro", cv=StratifiedGroupKFold(3))
        crawls = [row["origin"] + row["portal"] for row in train]
        best = search.fit(known, [row["topic"] for row in train], groups=crawls).best_estimator_
        scores = getattr(best, "predict_log_proba", None) or best.decision_function
        rivals, chosen = np.isin(best.classes_, FOUR), np.isin(truth, FOUR)
        among_four = best.classes_[rivals][scores(unknown[chosen])[:, rivals].argmax(axis=1)]
        accuracy = score_topics(zip(truth, best.predict(unknown), strict=True)).accuracy
        four = score_topics(zip(truth[chosen], among_four, strict=True)).macro_f1
        print(f"{f'{type(peer).__name__} {search.best_params_}':36} {accuracy:8.3f} {four:8.3f}", flush=True)
    return _seconds(lambda: [best.predict(vectorizer.transform([text])) for text in texts]) / len(texts)


def main() -> None:
    model, test, examples = load_model(), rows("topics_test"), held_out_examples()
    for file in "feed_items", "fortnight":
        print(f"By subject, {file}: {subject_scores(model, file)}")
    print(
        f"\n{'By section':36} {'accuracy':>8} {'four F1':>8} {'calibration':>11} {'lainnya':>8} {'of all':>8}"
    )
    _print_model("shipped", model, examples)
    for portal in sorted({row["portal"] for row in test}):
        _print_model(f"  {portal}", model, [example for example in examples if example.group == portal])
    for name, cut in (("teasers", as_teaser), ("headlines", as_headline)):
        _print_model(f"  as {name}", model, [replace(one, words=cut(one.words)) for one in examples])
    if "--peers" in sys.argv:
        print(f"scikit-learn takes {_print_peers(test) * 1e3:.3f} ms an article, with its tokenizing")
    if "--methods" in sys.argv:
        known = [one.example for one in training_articles() if one.example.label != OTHER]
        for method in METHODS[1:]:
            for stemmer in ("nazief-adriani", "porter", "none"):
                training = train_model(known, TrainingOptions(method, stemmer, folds=3))
                _print_model(f"{method}, {stemmer} {training.setting}", training.model, examples)

    documents = [preprocess(row["text"], row["title"]) for row in test]
    ours = _seconds(lambda: [classify_document(document, model) for document in documents]) / len(test)
    print(f"\nclassify_document {ours * 1e3:.3f} ms an article")
    loading = _seconds(lambda: read_model(SHIPPED))
    print(f"model: {SHIPPED.stat().st_size / 1e6:.1f} MB, loads in {loading * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
