"""`ringkas train`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli import labelled
from interfaces.cli.datasets import StoredOption, check_source
from interfaces.cli.filters import with_filters
from interfaces.cli.inputs import EncodingOption, MapOption
from interfaces.cli.output import Format, FormatOption, print_json, say
from interfaces.cli.topic_tables import print_by_topic, print_overview
from ringkas.errors import InputError
from ringkas.topics.options import METHODS, STEMMER_NAMES, TrainingOptions
from storage.filters import Filters


class TrainingTask(StrEnum):
    TOPIC = "topic"
    TONE = "tone"


@with_filters
def command(
    filters: Filters,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="Where to save the model.")],
    file: labelled.FileArgument = None,
    stored: StoredOption = False,
    task: Annotated[
        TrainingTask, typer.Option(case_sensitive=False, help="What to learn.")
    ] = TrainingTask.TOPIC,
    by: labelled.LabelSourceOption = labelled.LabelSource.TOPICS,
    method: Annotated[str, typer.Option("--method", "-m", help=f"{', '.join(METHODS)}.")] = METHODS[0],
    stemmer: Annotated[
        str | None,
        typer.Option(help=f"{', '.join(STEMMER_NAMES)}. Default: none for ensemble, else nazief-adriani."),
    ] = None,
    neighbours: Annotated[
        int | None, typer.Option("--neighbours", "-k", help="The K of knn. Default: chosen by validation.")
    ] = None,
    folds: Annotated[int, typer.Option(help="Folds of the cross-validation.")] = 5,
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    group_by: labelled.GroupOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Fit a topic or tone model to your own labels. Scores it on articles held out.

    Topic labels are your own categories. Articles labelled `lainnya` teach it what fits none of them.
    Tone is learned from a `Sentimen` column, or with --stored from people's corrections.
    """
    from ringkas.evaluation.topics import score_held_out
    from ringkas.topics.model_file import check_destination, read_model, save_model

    options = TrainingOptions(method, stemmer, neighbours, folds)
    check_source(file, stored, filters, mapping)
    if task is TrainingTask.TONE:
        from interfaces.cli.tone_labels import read_tones
        from interfaces.cli.train_tone import train_and_report

        if options != TrainingOptions() or group_by or by is not labelled.LabelSource.TOPICS:
            raise InputError("--method, --stemmer, -k, --folds, --by and --group-by are for topics only")
        train_and_report(read_tones(file, filters, mapping, encoding), output, format)
        return
    check_destination(output)
    if file:
        _, articles = labelled.read_file(file, mapping, encoding, group_by or ())
    else:
        _, articles = labelled.read_store(filters, by, group_by or ())
    examples = [article.example for article in articles]
    labelled.warn_of_small_topics(examples)
    training = labelled.train(examples, options)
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
