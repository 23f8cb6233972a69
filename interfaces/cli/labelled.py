"""What `train` and `evaluate topics` share: reading labelled articles, and printing topic scores."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.inputs import parse_mapping
from interfaces.cli.output import print_table, progress, warn
from ringkas.errors import InputError
from ringkas.topics.options import TrainingOptions

if TYPE_CHECKING:
    from ringkas.evaluation.topics import ModelScores, TopicScores
    from ringkas.topics.examples import Example
    from ringkas.topics.training import Training
    from workers.files.records import Record

FileArgument = Annotated[
    Path, typer.Argument(metavar="FILE", help="Articles with a text and a label, in any format of `import`.")
]
GroupOption = Annotated[
    list[str] | None,
    typer.Option(
        "--group-by",
        metavar="COLUMN",
        help="Hold out whole groups: by source, region, author, file or a column of yours. Repeatable.",
    ),
]
FoldsOption = Annotated[int, typer.Option(help="Folds of the cross-validation.")]
NeighboursOption = Annotated[
    int | None, typer.Option("--neighbours", "-k", help="The K of knn. Default: chosen by validation.")
]

_GROUP_FIELDS = ("source", "region", "author", "section", "file")
CAUSES_SHOWN = 5
WIDEST_MATRIX = 25


def read_examples(
    path: Path, mapping: Sequence[str] | None, encoding: str, group_by: Sequence[str] | None
) -> list["Example"]:
    """The file's labelled articles. Sections serve as labels in a file that has no others."""
    from ringkas.topics.examples import make_example
    from workers.files.reading import read_records
    from workers.files.records import BadRow

    fields = parse_mapping(mapping)
    labels = any(
        not isinstance(row, BadRow) and row.label
        for row in read_records(path, mapping=fields, encoding=encoding)
    )
    if not labels:
        warn("The file has no labels, so its sections serve. To use another column, add --map label=HEADER.")
    examples = []
    groups: set[tuple[str, ...]] = set()
    skipped: dict[str, list[BadRow]] = defaultdict(list)
    with progress("Reading") as advance:
        for row in read_records(path, mapping=fields, encoding=encoding):
            advance(1)
            if isinstance(row, BadRow):
                skipped[row.cause].append(row)
                continue
            label = row.label if labels else row.section
            groups.add(cells := tuple(_cell(row, column) for column in group_by or ()))
            group = "\t".join(cells) or None
            try:
                examples.append(make_example(label or "", row.sentences or row.text, row.title, group))
            except InputError as error:
                skipped[str(error)].append(BadRow(row.file, row.row, str(error)))
    for first, *others in islice(skipped.values(), CAUSES_SHOWN):
        warn(f"Skipped {first}" + (f" (and {len(others)} more like it)" if others else ""))
    if len(skipped) > CAUSES_SHOWN:
        warn(f"Skipped {sum(map(len, skipped.values()))} rows in all.")
    if not examples:
        raise InputError(f"{path} has no labelled article. Name the labels' column with --map label=HEADER.")
    for place, column in enumerate(group_by or ()):
        if len({group[place] for group in groups}) == 1:
            raise InputError(
                f"--group-by {column}: no such column, or it is the same in every row. "
                f"Give one of {', '.join(_GROUP_FIELDS)}, or the header of a column of your own."
            )
    return examples


def _cell(record: "Record", column: str) -> str:
    if column in _GROUP_FIELDS:
        return str(getattr(record, column))
    return str(record.extra.get(column))


def train(examples: Sequence["Example"], options: TrainingOptions) -> "Training":
    from ringkas.topics.training import train_model

    with progress(f"Training {options.method}", options.folds + 1) as advance:
        return train_model(examples, options, advance=advance)


def warn_of_small_topics(training: "Training") -> None:
    from ringkas.topics.examples import MIN_EXAMPLES

    if training.left_out:
        sizes = [f"{label} ({size})" for label, size in training.left_out.items()]
        listed = ", ".join(sizes[:10]) + (f" and {len(sizes) - 10} more" if len(sizes) > 10 else "")
        warn(
            f"Left out, with fewer than {MIN_EXAMPLES} articles: {listed}. Add articles or merge the labels."
        )


def print_overview(scores: Mapping[str, "ModelScores"], title: str) -> None:
    columns = ("", "articles", "accuracy", "macro-F1", "calibration error", "lainnya", "accuracy of the rest")
    rows = (
        (name, s.articles, s.accuracy, s.macro_f1, s.calibration_error, s.lainnya_share, s.accuracy_of_rest)
        for name, s in scores.items()
    )
    print_table(columns, rows, title)


def print_by_topic(scores: "TopicScores", name: str) -> None:
    """Each topic's scores, and the confusion matrix."""
    rows = ((topic, s.precision, s.recall, s.f1, s.support) for topic, s in scores.topics.items())
    print_table(("topic", "precision", "recall", "F1", "articles"), rows, f"{name}: by topic")
    if len(scores.confusion) > WIDEST_MATRIX:
        warn("The confusion matrix is too wide to print. --format json has it.")
        return
    numbered = list(enumerate(scores.confusion.items(), 1))
    print_table(
        ("true \\ predicted", *(str(number) for number, _ in numbered)),
        ((f"{number} {truth}", *row.values()) for number, (truth, row) in numbered),
        f"{name}: confusion",
    )
