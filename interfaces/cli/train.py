"""`ringkas train`."""

import json
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli import labelled
from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.inputs import EncodingOption, MapOption
from interfaces.cli.output import Format, FormatOption, print_json, progress, say
from interfaces.cli.topic_tables import print_by_topic, print_overview
from ringkas.errors import InputError
from ringkas.topics.options import METHODS, STEMMER_NAMES, TrainingOptions
from storage.filters import Filters

if TYPE_CHECKING:
    from ringkas.topics.examples import Example


class Stored(StrEnum):
    TOPICS = "topics"
    SECTIONS = "sections"
    LABELS = "labels"


@with_filters
def command(
    filters: Filters,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="Where to save the model.")],
    file: Annotated[
        Path | None, typer.Argument(help="Articles with a text and a label, in any format of `import`.")
    ] = None,
    stored: Annotated[
        bool, typer.Option("--stored", help="Train on stored articles instead; the filters choose which.")
    ] = False,
    by: Annotated[
        Stored,
        typer.Option(
            help="What labels a stored article that no person did: the topic that its section names, "
            "the section itself, or nothing."
        ),
    ] = Stored.TOPICS,
    method: Annotated[str, typer.Option("--method", "-m", help=f"{', '.join(METHODS)}.")] = METHODS[0],
    stemmer: Annotated[
        str | None,
        typer.Option(help=f"{', '.join(STEMMER_NAMES)}. Default: none for ensemble, else nazief-adriani."),
    ] = None,
    neighbours: labelled.NeighboursOption = None,
    folds: labelled.FoldsOption = 5,
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    group_by: labelled.GroupOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Fit a topic model to your own labels. Scores it on articles held out.

    The labels are your own categories. Articles labelled `lainnya` teach it what fits none of them.
    """
    from ringkas.evaluation.topics import score_held_out
    from ringkas.topics.model_file import check_destination, read_model, save_model

    options = TrainingOptions(method, stemmer, neighbours, folds)
    check_destination(output)
    if stored == bool(file):
        raise InputError("give either a FILE of labelled articles, or --stored")
    if file and filters != Filters():
        raise InputError("filters choose among stored articles; add --stored, and leave out the file")
    examples = (
        labelled.read_examples(file, mapping, encoding, group_by)
        if file
        else _stored_examples(filters, by, group_by)
    )
    training = labelled.train(examples, options)
    labelled.warn_of_small_topics(training)
    scores = score_held_out(training)
    save_model(training.model, output)
    model, place = read_model(output), str(output.absolute())
    if format is Format.JSON:
        print_json(
            {
                "model": place,
                "version": model.version,
                "method": model.method,
                "stemmer": model.features.stemmer,
                "setting": training.setting,
                "topics": model.topics,
                "left_out": training.left_out,
                "held_out": scores,
            }
        )
        return
    setting = ", ".join(f"{name} = {value}" for name, value in training.setting.items())
    print_overview({f"{method} ({setting})": scores}, f"Held out, in {folds} folds")
    print_by_topic(scores, method)
    say(f"Saved {output}, version {model.version}. Try it with `ringkas classify --model`.")
    say("To have the workers use it, put this in the settings file and restart them:\n")
    say(f"[analysis]\ntopic_model = {json.dumps(place, ensure_ascii=False)}")


def _stored_examples(filters: Filters, by: Stored, group_by: list[str] | None) -> list["Example"]:
    from ringkas.topics.examples import make_example
    from storage.evaluation.examples import training_examples
    from workers.context import Context

    if not set(group_by or ()) <= {"source", "region"}:
        raise InputError("stored articles can be grouped by source or region")
    context = Context.open()
    found = training_examples(
        context.database,
        in_zone(filters, context.settings),
        labels_only=by is Stored.LABELS,
        raw_sections=by is Stored.SECTIONS,
    )
    examples = []
    with progress("Reading") as advance:
        for one in found:
            group = "\t".join(str(getattr(one, column)) for column in group_by or ())
            with suppress(InputError):  # an article with no words teaches nothing
                examples.append(make_example(one.label, one.text, one.title, group or None))
            advance(1)
    if not examples:
        hint = "; `--by sections` takes any section" if by is Stored.TOPICS else ""
        raise InputError(f"no stored article that matches has a label to train on{hint}")
    return examples
