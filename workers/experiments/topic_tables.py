"""The tables of a classification experiment."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from ringkas.evaluation.topic_grid import Predictions
from ringkas.evaluation.topics import ModelScores
from workers.experiments.labelled import LabelledArticle
from workers.experiments.tables import ResultTable, VariantColumns

_DETAILED_VARIANTS = 4  # With more, the tables by topic are printed only on request.
_NAMED_TOPICS = 6  # With more, the confusion matrix numbers its columns.
_WIDEST_MATRIX = 25
_CONFIDENCE = ("calibration error", "lainnya", "accuracy of the rest")


def scores(
    title: str, columns: VariantColumns, predictions: Mapping[str, Predictions], design: str
) -> ResultTable:
    rows = []
    for name, one in predictions.items():
        s = one.scores
        topics = [topic for topic in s.topics.values() if topic.support]
        macro = (fmean(t.precision for t in topics), fmean(t.recall for t in topics), s.macro_f1)
        confidence = (
            (s.calibration_error, s.lainnya_share, s.accuracy_of_rest)
            if isinstance(s, ModelScores)
            else (None, None, None)
        )
        setting = ", ".join(f"{key}={value:g}" for key, value in one.tuned.items())
        rows.append([*columns.cells(name), s.articles, s.accuracy, *macro, *confidence, setting or None])
    names = [
        *columns.names,
        "articles",
        "accuracy",
        "precision",
        "recall",
        "macro-F1",
        *_CONFIDENCE,
        "tuned to",
    ]
    note = f"{design} Precision and recall are means over topics." + (
        columns.note and f" Settings: {columns.note}."
    )
    # A trained grid is compared by its scores; a saved model also by how far its confidence can be trusted.
    hidden = columns.hidden | dict.fromkeys(_CONFIDENCE if design else ())
    if not any(one.tuned for one in predictions.values()):
        hidden["tuned to"] = None
    return ResultTable("scores", title, names, rows, note.strip(), hidden)


def by_topic(columns: VariantColumns, predictions: Mapping[str, Predictions]) -> ResultTable:
    rows = [
        # A topic that no article is labelled with has no recall, and so no F1.
        [
            *columns.cells(name),
            topic,
            s.precision,
            *((s.recall, s.f1) if s.support else (None, None)),
            s.support,
        ]
        for name, one in predictions.items()
        for topic, s in one.scores.topics.items()
    ]
    names = [*columns.names, "topic", "precision", "recall", "F1", "articles"]
    long = len(predictions) > _DETAILED_VARIANTS
    return ResultTable("topics", "Scores by topic", names, rows, headings=columns.hidden, appendix=long)


def confusion(columns: VariantColumns, predictions: Mapping[str, Predictions]) -> ResultTable:
    topics = sorted({topic for one in predictions.values() for topic in one.scores.confusion})
    numbers = {topic: number for number, topic in enumerate(topics, 1)}
    rows = [
        [*columns.cells(name), numbers[truth], truth, *(counts.get(topic, 0) for topic in topics)]
        for name, one in predictions.items()
        for truth, counts in one.scores.confusion.items()
    ]
    named = len(topics) <= _NAMED_TOPICS
    headings = {f"predicted {topic}": topic if named else str(numbers[topic]) for topic in topics}
    return ResultTable(
        "confusion",
        "The confusion matrix",
        [*columns.names, "number", "true topic", *headings],
        rows,
        "Rows are true topics, and columns predicted ones.",
        {**columns.hidden, **headings, "number": None if named else ""},
        appendix=len(predictions) > _DETAILED_VARIANTS or len(topics) > _WIDEST_MATRIX,
    )


def articles(labelled: Sequence[LabelledArticle], predictions: Mapping[str, Predictions]) -> ResultTable:
    rows = [
        [
            *(article.file, article.row, article.title, article.example.label),
            *(one.pairs[place][1] if place in one.pairs else None for one in predictions.values()),
        ]
        for place, article in enumerate(labelled)
    ]
    headings: dict[str, str | None] = {f"predicted by {name}": name for name in predictions}
    names = ["file", "article", "title", "label", *headings]
    headings |= dict.fromkeys(["title"] if len({one.file for one in labelled}) > 1 else ["title", "file"])
    return ResultTable("articles", "Each article", names, rows, headings=headings, appendix=True)
