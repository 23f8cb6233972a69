"""The tables of a topic model's scores."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from interfaces.cli.output import print_table, warn

if TYPE_CHECKING:
    from ringkas.evaluation.topics import ModelScores, TopicScores

WIDEST_MATRIX = 25


def print_overview(scores: Mapping[str, "ModelScores"], title: str) -> None:
    columns = ("", "articles", "accuracy", "macro-F1", "calibration error", "lainnya", "accuracy of the rest")
    rows = (
        (name, s.articles, s.accuracy, s.macro_f1, s.calibration_error, s.lainnya_share, s.accuracy_of_rest)
        for name, s in scores.items()
    )
    print_table(columns, rows, title)


def print_by_topic(scores: "TopicScores", name: str, predicted: Mapping[str, int] | None = None) -> None:
    """Each topic's scores, with a dash for undefined ones, and the confusion matrix.

    `predicted` gives the counts behind precision, where they are not those of the matrix.
    """
    given = predicted or {topic: scores.predicted(topic) for topic in scores.topics}
    rows = (
        (topic, s.precision if given[topic] else None, *((s.recall, s.f1) if s.support else (None, None)),
         s.support, given[topic])
        for topic, s in scores.topics.items()
    )  # fmt: skip
    print_table(("topic", "precision", "recall", "F1", "articles", "predicted"), rows, f"{name}: by topic")
    if len(scores.confusion) > WIDEST_MATRIX:
        warn("The confusion matrix is too wide to print. --format json has it.")
        return
    numbered = list(enumerate(scores.confusion.items(), 1))
    print_table(
        ("true \\ predicted", *(str(number) for number, _ in numbered)),
        ((f"{number} {truth}", *row.values()) for number, (truth, row) in numbered),
        f"{name}: confusion",
    )
