"""`ringkas evaluate topics`."""

from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli import labelled
from interfaces.cli.charts import ChartOption
from interfaces.cli.datasets import StoredOption, check_source
from interfaces.cli.evaluate.grids import SEVERAL, BaselineOption, SystemOption, whole_numbers
from interfaces.cli.evaluate.reporting import (
    OutputsOption,
    Reporter,
    TableFormat,
    TableFormatOption,
    command_line,
    tables_option,
)
from interfaces.cli.filters import with_filters
from interfaces.cli.inputs import EncodingOption, MapOption, listed
from interfaces.cli.output import warn
from ringkas.topics.options import METHODS, STEMMER_NAMES, TrainingOptions
from storage.filters import Filters

_TABLES = ("scores", "significance", "topics", "confusion", "articles", "versions")


@with_filters
def command(
    filters: Filters,
    file: labelled.FileArgument = None,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="A model from `ringkas train`, or `shipped`. Repeatable."),
    ] = None,
    method: Annotated[
        list[str] | None,
        typer.Option(
            "--method", "-m", metavar="NAME", help=f"Train {', '.join(METHODS)} or all. Repeatable."
        ),
    ] = None,
    stemmer: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"Train with {', '.join(STEMMER_NAMES)}. Repeatable."),
    ] = None,
    neighbours: Annotated[
        list[str] | None,
        typer.Option(
            "--neighbours", "-k", metavar="N", help=f"The K of knn. Default: chosen by validation. {SEVERAL}"
        ),
    ] = None,
    folds: Annotated[int | None, typer.Option(help="Cross-validate in so many folds. Default: 5.")] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="Shuffle the articles before they are dealt into folds.")
    ] = None,
    group_by: labelled.GroupOption = None,
    test: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score on this file, in place of cross-validation.")
    ] = None,
    topics: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B,...", help="Score only these topics' articles, choosing among these."),
    ] = None,
    systems: SystemOption = None,
    baseline: BaselineOption = None,
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    format: TableFormatOption = TableFormat.TEXT,
    outputs: OutputsOption = None,
    tables: Annotated[list[str] | None, tables_option(_TABLES)] = None,
    chart: ChartOption = None,
    stored: StoredOption = False,
    by: labelled.LabelSourceOption = labelled.LabelSource.TOPICS,
) -> None:
    """Score topic models on labelled articles, or train and score every combination of methods and settings.

    Any of --method, --stemmer, --neighbours, --folds, --seed, --group-by and --test asks for training, of
    every method unless some are named. Nothing is stored.
    """
    from ringkas.evaluation.topic_grid import topic_variants
    from ringkas.evaluation.topics import knows_a_label
    from ringkas.topics.classifier import load_model
    from ringkas.topics.examples import fold_label
    from workers.experiments.topics import TopicExperiment

    own, groups = systems or [], group_by or []
    check_source(file, stored, filters, not test and (mapping or own))
    reporter = Reporter(format, outputs, tables, chart, known=_TABLES, inputs=[file, test])
    training = method or stemmer or neighbours or groups or test or folds is not None or seed is not None
    ks = whole_numbers("--neighbours", neighbours)
    grid = topic_variants(listed(method or ["all"]), listed(stemmer or ()), ks) if training else []
    folds = TrainingOptions(folds=5 if folds is None else folds).folds
    names = model or ([] if grid else ["shipped"])
    models = {name: load_model(None if name == "shipped" else name) for name in names}

    held_out = labelled.read_file(test, mapping, encoding, (), own) if test else None
    if file:
        data = labelled.read_file(file, mapping, encoding, groups, () if test else own)
    else:
        data = labelled.read_store(filters, by, groups)
    examples = [article.example for article in data[1]]
    if not model and not grid and not knows_a_label(models["shipped"], examples):
        warn("These labels are not the shipped model's topics, so the methods are cross-validated on them.")
        models, grid = {}, topic_variants(METHODS, (), ())
    if grid:
        labelled.warn_of_small_topics(examples)
    among = list(map(fold_label, listed(topics or ())))
    experiment = TopicExperiment(models, grid, own, among, folds, seed, baseline)
    reporter.report(experiment.run(data, held_out, labelled.train, command_line()))
