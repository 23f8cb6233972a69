"""What `train` and `evaluate topics` share: reading labelled articles, and training on them."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.inputs import parse_mapping
from interfaces.cli.output import progress, warn
from ringkas.errors import InputError
from ringkas.topics.options import TrainingOptions

if TYPE_CHECKING:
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


def read_examples(
    path: Path, mapping: Sequence[str] | None, encoding: str, group_by: Sequence[str] | None
) -> list["Example"]:
    """The file's labelled articles. Sections serve as labels in a file that has no others."""
    from ringkas.topics.examples import make_example
    from workers.files.reading import read_corpus
    from workers.files.records import BadRow

    fields = parse_mapping(mapping)
    labels = any(not isinstance(row, BadRow) and row.label for row in read_corpus(path, fields, encoding))
    readers = [_reader_of(column, fields) for column in group_by or ()]
    if not labels:
        warn("The file has no labels, so its sections serve. To use another column, add --map label=HEADER.")
    examples = []
    groups: set[tuple[str, ...]] = set()
    skipped: dict[str, list[BadRow]] = defaultdict(list)
    with progress("Reading") as advance:
        for row in read_corpus(path, fields, encoding):
            advance(1)
            if isinstance(row, BadRow):
                skipped[row.cause].append(row)
                continue
            label = row.label if labels else row.section
            groups.add(cells := tuple(str(read(row)) for read in readers))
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


def _reader_of(column: str, mapping: Mapping[str, str]) -> Callable[["Record"], object]:
    """A column is named by its field or by its header, in any spelling that `import` takes."""
    from workers.files.article_headers import ArticleSchema
    from workers.files.headers import header_key

    field = column if column in _GROUP_FIELDS else ArticleSchema(mapping).field_of(column)
    if field in _GROUP_FIELDS:
        return attrgetter(field)
    key = header_key(column)
    return lambda record: [cell for header, cell in record.extra.items() if header_key(header) == key]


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
