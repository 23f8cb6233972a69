from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.inputs import FOR_THE_WORKERS, LocalOption, ProcessesOption
from interfaces.cli.no_matches import explain_no_matches
from interfaces.cli.output import Format, FormatOption, print_json, progress, say, warn
from ringkas.messages import counted
from storage.filters import Filters


@with_filters
def command(
    filters: Filters,
    method: Annotated[
        str | None, typer.Option(help="Summary method. Defaults come from the settings.")
    ] = None,
    sentences: Annotated[int | None, typer.Option(help="Length in sentences.")] = None,
    words: Annotated[int | None, typer.Option(help="Length in words.")] = None,
    lambda_: Annotated[
        float | None, typer.Option("--lambda", help="Relevance against variety, 0 to 1.")
    ] = None,
    steer: Annotated[str | None, typer.Option(help="A query that steers the summaries.")] = None,
    profile: Annotated[str | None, typer.Option(help="Preprocessing: default or paper.")] = None,
    model: Annotated[Path | None, typer.Option(help="A topic model from `ringkas train`.")] = None,
    outdated: Annotated[
        bool, typer.Option("--outdated", help="Only those analysed by another model.")
    ] = False,
    only: Annotated[
        list[str] | None, typer.Option(metavar="KIND", help="Only this kind of result, such as topic.")
    ] = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Store the results, but go on showing the old.")
    ] = False,
    local: LocalOption = False,
    processes: ProcessesOption = None,
    wait: Annotated[bool, typer.Option(help="Stay until it is done, or leave it to the workers.")] = True,
    cancel: Annotated[int | None, typer.Option(metavar="RUN", help="Stop that batch instead.")] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Analyse stored articles again. Earlier results are kept for comparison.

    The same command resumes a batch that was interrupted.
    """
    from storage.queue import runs
    from workers.context import Context
    from workers.display.logs import set_up_logging
    from workers.runs.starting import cancel_batch, plan_batch, start_batch
    from workers.runs.waiting import wait_for_batch

    context = Context.open()
    set_up_logging(context.settings, quiet=True)
    if cancel is not None:
        run = cancel_batch(context.database, cancel)
    else:
        analysis = {
            "method": method,
            "sentences": sentences,
            "words": words,
            "lambda": lambda_,
            "query": steer,
        }
        analysis |= {"profile": profile, "topic_model": str(model.resolve()) if model else None}
        batch = plan_batch(
            in_zone(filters, context.settings), analysis, outdated=outdated, compare=compare, only=only or ()
        )
        run = start_batch(context.database, context.settings, batch)
        if not run.total:
            explain_no_matches(context, filters)
    if wait and run.state == "running":
        here = local or not context.settings.broker_url
        warn(f"Batch {run.id}: {counted(run.total or 0)}{'' if here else FOR_THE_WORKERS}")
        with progress("Analysing", run.total) as advance:
            shown = 0

            def show(latest: runs.Run) -> None:
                nonlocal shown
                advance(latest.done - shown)
                shown = latest.done

            run = wait_for_batch(context, run.id, show, here=here, processes=processes)
    if format is Format.JSON:
        print_json(run)
    else:
        so_far = f"{run.done:,} of {counted(run.total or 0)} so far"
        say(f"Batch {run.id} {run.state}: {run.outcome or so_far}")
    if wait and cancel is None and (run.state != "done" or run.failed):
        raise typer.Exit(130 if run.state == "running" else 1)
