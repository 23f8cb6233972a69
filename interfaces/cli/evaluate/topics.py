"""`ringkas evaluate topics`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from interfaces.cli import labelled
from interfaces.cli.charts import ChartOption, save_bar_chart
from interfaces.cli.inputs import EncodingOption, MapOption, listed
from interfaces.cli.output import Format, FormatOption, print_json, warn
from interfaces.cli.topic_tables import print_by_topic, print_overview
from ringkas.errors import InputError
from ringkas.topics.options import METHODS, STEMMER_NAMES, TrainingOptions


def command(
    file: labelled.FileArgument,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="A model from `ringkas train`, or `shipped`. Repeatable."),
    ] = None,
    method: Annotated[
        list[str] | None,
        typer.Option("--method", "-m", help=f"Cross-validate {', '.join(METHODS)} or all. Repeatable."),
    ] = None,
    stemmer: Annotated[
        list[str] | None, typer.Option(help=f"Cross-validate with {', '.join(STEMMER_NAMES)}. Repeatable.")
    ] = None,
    neighbours: labelled.NeighboursOption = None,
    folds: Annotated[int | None, typer.Option(help="Cross-validate in so many folds. Default: 5.")] = None,
    topics: Annotated[
        str, typer.Option(metavar="A,B,...", help="Score only these topics' articles, choosing among these.")
    ] = "",
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    group_by: labelled.GroupOption = None,
    format: FormatOption = Format.TEXT,
    chart: ChartOption = None,
) -> None:
    """Score the shipped topic model or yours on a labelled file, or cross-validate methods on it.

    Any of --method, --stemmer, --folds, --neighbours and --group-by asks for cross-validation, of every
    method unless some are named.
    """
    from ringkas.evaluation.topics import knows_a_label, score_held_out, score_model
    from ringkas.topics.classifier import load_model
    from ringkas.topics.examples import fold_label

    validating = method or stemmer or group_by or folds is not None or neighbours is not None
    runs = _runs(method or ["all"], stemmer or [], neighbours, folds) if validating else []
    names = model or ([] if runs else ["shipped"])
    models = {name: load_model(None if name == "shipped" else name) for name in names}
    among = [fold_label(topic) for topic in listed([topics])]
    examples = labelled.read_examples(file, mapping, encoding, group_by)
    if not model and not runs and not knows_a_label(models["shipped"], examples):
        warn("These labels are not the shipped model's topics, so the methods are cross-validated on them.")
        models, runs = {}, _runs(["all"], [], None, None)

    scores = {name: score_model(loaded, examples, among) for name, loaded in models.items()}
    for name, loaded in models.items():
        if unknown := [topic for topic in scores[name].topics if topic not in loaded.topics]:
            warn(f"{name} has no such topic, so these count as errors: {', '.join(unknown[:10])}")
    for options in runs:
        training = labelled.train(examples, options)
        if options is runs[0]:
            labelled.warn_of_small_topics(training)
        scores[f"{options.method}, {options.chosen_stemmer}"] = score_held_out(training, among)

    if format is Format.JSON:
        print_json(scores)
    else:
        print_overview(scores, f"Topics of {file.name}")
        for name, result in scores.items():
            print_by_topic(result, name)
    if chart:
        bars = {
            name: {"accuracy": result.accuracy, "macro-F1": result.macro_f1}
            | {f"F1\n{topic}": part.f1 for topic, part in result.topics.items() if part.support}
            for name, result in scores.items()
        }
        save_bar_chart(chart, f"Topics of {file.name}", bars)


def _runs(
    methods: Sequence[str], stemmers: Sequence[str], neighbours: int | None, folds: int | None
) -> list[TrainingOptions]:
    chosen = METHODS if "all" in methods else listed(methods)
    if neighbours is not None and "knn" not in chosen:
        raise InputError("--neighbours needs --method knn.")
    return [
        TrainingOptions(
            method, stemmer, neighbours if method == "knn" else None, 5 if folds is None else folds
        )
        for method in chosen
        for stemmer in tuple(listed(stemmers)) or (None,)
    ]
