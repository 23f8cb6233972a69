"""`ringkas evaluate stored`."""

from enum import StrEnum
from typing import Annotated

import typer

from interfaces.cli.charts import ChartOption, save_bar_chart
from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.output import Format, FormatOption, print_json, warn
from ringkas.errors import InputError
from storage.filters import Filters


class Evaluated(StrEnum):
    SUMMARIES = "summaries"
    TOPICS = "topics"


@with_filters
def command(
    filters: Filters,
    subject: Annotated[Evaluated | None, typer.Argument(help="Default: both.")] = None,
    by: Annotated[
        str | None,
        typer.Option(
            help="method, source, topic, scope (national or regional), region, length (short or long), day, "
            "week or month. Default: method for summaries, week for the drift of topics."
        ),
    ] = None,
    method: Annotated[
        list[str] | None,
        typer.Option("--method", "-m", help="Compare only this summary method: a name or id. Repeatable."),
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(help="Leave this summary method or topic model out: a name or id. Repeatable."),
    ] = None,
    references: Annotated[
        list[str] | None, typer.Option(help="imported, respondent or publisher. Default: each in turn.")
    ] = None,
    model: Annotated[
        list[str] | None, typer.Option(help="Only this topic model: a name, version or id. Repeatable.")
    ] = None,
    against: Annotated[list[str] | None, typer.Option(help="labels or sections. Default: each.")] = None,
    shared: Annotated[
        bool, typer.Option("--shared/--all-articles", help="Compare on the articles that all methods share.")
    ] = True,
    format: FormatOption = Format.TEXT,
    chart: ChartOption = None,
) -> None:
    """Compare the stored summaries of each method, and score the stored topics.

    `ringkas batch --compare --method NAME` adds a method to compare with.
    """
    from interfaces.cli.evaluate.stored_bars import summary_bars, topic_bars
    from interfaces.cli.evaluate.stored_tables import print_summaries, print_topics
    from workers.actions.evaluation import score_summaries, score_topics
    from workers.context import Context

    if subject is Evaluated.SUMMARIES and (model or against):
        raise InputError("--model and --against are for topics; choose summary methods with --method")
    if subject is Evaluated.TOPICS and (method or references):
        raise InputError("--method and --references are for summaries; choose topic models with --model")
    context = Context.open()
    chosen, summaries, topics = in_zone(filters, context.settings), None, None
    if subject is not Evaluated.TOPICS:
        summaries = score_summaries(
            context, chosen, by=by or "method", references=references or (), methods=method or (),
            without=without or (), shared=shared,
        )  # fmt: skip
    if subject is not Evaluated.SUMMARIES:
        topics = score_topics(
            context,
            chosen,
            by=by or "week",
            against=against or (),
            models=model or (),
            without=without or (),
            shared=shared,
        )
    found = (summaries and summaries.methods) or (topics and topics.models)
    if format is Format.JSON:
        print_json({name: part for name, part in (("summaries", summaries), ("topics", topics)) if part})
    elif found:
        if summaries:
            print_summaries(summaries, shared)
        if topics:
            print_topics(topics, shared)
    if not found:
        warn(
            "No article is analysed yet. Start with `ringkas run --once` or `ringkas import FILE`."
            if filters == Filters()
            else "No analysed article matches these filters."
        )
    elif chart and summaries:
        save_bar_chart(chart, *summary_bars(summaries))
    elif chart and topics:
        save_bar_chart(chart, *topic_bars(topics))
