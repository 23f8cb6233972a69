"""What `train` and `evaluate topics` share: reading labelled articles, and training on them."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.datasets import open_store, reading
from interfaces.cli.inputs import parse_mapping
from interfaces.cli.output import first_few, progress, warn
from ringkas.errors import InputError
from ringkas.topics.options import TrainingOptions
from storage.filters import Filters

if TYPE_CHECKING:
    from ringkas.topics.examples import Example
    from ringkas.topics.training import Training
    from workers.experiments.topics import Read


class LabelSource(StrEnum):
    TOPICS = "topics"
    SECTIONS = "sections"
    LABELS = "labels"


FileArgument = Annotated[
    Path | None,
    typer.Argument(metavar="FILE", help="Articles with a text and a label, in any format of `import`."),
]
LabelSourceOption = Annotated[
    LabelSource,
    typer.Option(
        "--by",
        help="For a stored article that nobody labelled: use the topic that its section names (topics), "
        "use the section itself (sections), or leave it out (labels).",
    ),
]
GroupOption = Annotated[
    list[str] | None,
    typer.Option(
        "--group-by",
        metavar="COLUMN",
        help="Hold out whole groups: by source, region, author, story_id or any column. Repeatable.",
    ),
]


def read_file(
    path: Path,
    mapping: Sequence[str] | None,
    encoding: str,
    group_by: Sequence[str],
    systems: Sequence[str] = (),
) -> "Read":
    """The file's labelled articles. Sections serve as labels in a file that has no others."""
    from workers.experiments.datasets import from_file
    from workers.experiments.labelled import read_labelled

    dataset = from_file(path, parse_mapping(mapping), encoding, reserved=systems)
    if by_section := not dataset.has_labels():
        warn("The file has no labels, so its sections serve. To use another column, add --map label=HEADER.")
    with reading(dataset, "Reading"):
        articles = read_labelled(dataset, by_section, group_by, systems)
    if not articles:
        raise InputError(f"{path} has no labelled article. Name the labels' column with --map label=HEADER.")
    return dataset, articles


def read_store(filters: Filters, by: LabelSource, group_by: Sequence[str]) -> "Read":
    from workers.experiments import stored
    from workers.experiments.labelled import read_labelled

    if not set(group_by) <= {"source", "region", "story_id"}:
        raise InputError("stored articles can be grouped by source or region, or by story_id")
    dataset = stored.labelled(
        *open_store(filters), labels_only=by is LabelSource.LABELS, raw_sections=by is LabelSource.SECTIONS
    )
    with reading(dataset, "Reading"):
        articles = read_labelled(dataset, False, group_by)
    if not articles:
        hint = "; `--by sections` takes any section" if by is LabelSource.TOPICS else ""
        raise InputError(f"no stored article that matches has a label to train on{hint}")
    return dataset, articles


def train(examples: Sequence["Example"], options: TrainingOptions) -> "Training":
    from ringkas.topics.training import train_model

    with progress(f"Training {options.method}", options.folds + 1) as advance:
        return train_model(examples, options, advance=advance)


def warn_of_small_topics(examples: Sequence["Example"]) -> None:
    from ringkas.topics.examples import MIN_EXAMPLES, usable_examples

    if sizes := [f"{label} ({size})" for label, size in usable_examples(examples)[1].items()]:
        few = f"fewer than {MIN_EXAMPLES} articles"
        warn(f"Left out, with {few}: {first_few(sizes)}. Add articles or merge the labels.")
