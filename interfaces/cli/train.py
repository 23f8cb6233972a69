"""`ringkas train`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli import labelled
from interfaces.cli.inputs import EncodingOption, MapOption
from interfaces.cli.output import Format, FormatOption, print_json, say
from ringkas.topics.options import METHODS, STEMMER_NAMES, TrainingOptions


def command(
    file: labelled.FileArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="Where to save the model.")],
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
    """Fit a topic model to your own labelled articles, and score it on articles held out.

    The labels are your own categories. Articles labelled `lainnya` teach it what fits none of them.
    """
    from ringkas.evaluation.topics import score_held_out
    from ringkas.topics.model_file import check_destination, read_model, save_model

    options = TrainingOptions(method, stemmer, neighbours, folds)
    check_destination(output)
    training = labelled.train(labelled.read_examples(file, mapping, encoding, group_by), options)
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
    labelled.print_overview({f"{method} ({setting})": scores}, f"Held out, in {folds} folds")
    labelled.print_by_topic(scores, method)
    say(f"Saved {output}, version {model.version}. Try it with `ringkas classify --model`.")
    say("To have the workers use it, put this in the settings file and restart them:\n")
    say(f"[analysis]\ntopic_model = {json.dumps(place, ensure_ascii=False)}")
