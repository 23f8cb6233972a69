from typing import Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, say, warn
from ringkas.messages import counted


def command(
    once: Annotated[
        bool, typer.Option("--once", help="Poll every source, finish what is due, and exit.")
    ] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Follow the sources, in this one process.

    Stop it with Ctrl-C; nothing is lost. With --once it exits with 1 if no feed at all could be read.
    """
    from interfaces.cli.status import print_problems
    from workers.context import Context
    from workers.display.logs import set_up_logging
    from workers.engine.standalone import ingest, ingest_once
    from workers.health.report import report

    context = Context.open()
    set_up_logging(context.settings)
    if not once:
        ingest(context)
        return
    analysed = ingest_once(context)
    health = report(context)
    if format is Format.JSON:
        print_json({"analysed": analysed, "articles": health.articles, "problems": health.problems})
    else:
        print_problems(health.problems, warn)
        say(f"{counted(analysed)} analysed; {health.articles:,} are stored. Try `ringkas search`.")
    if health.sources and all(source.failing_feeds == source.feeds for source in health.sources):
        raise typer.Exit(1)
