from typing import Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, print_table, say
from ringkas.errors import InputError

_LISTED = 1000


def command(
    ids: Annotated[
        list[int] | None,
        typer.Argument(metavar="[ARTICLE]...", min=1, max=2**62, help="Default: all that failed."),
    ] = None,
    source: Annotated[str | None, typer.Option(help="Only this source's articles.")] = None,
    cause: Annotated[list[str] | None, typer.Option(help="Only this cause, as `status` names it.")] = None,
    list_only: Annotated[
        bool, typer.Option("--list", help="List the newest parked articles instead.")
    ] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Revive parked and failed work. The running pipeline, or the next run, then does it."""
    from workers.actions.operating import list_parked, retry_failed
    from workers.context import Context

    if list_only and (ids or source or cause):
        raise InputError("--list shows all that is parked; ids, --source and --cause choose what to revive")
    context = Context.open()
    if list_only:
        parked = list_parked(context, _LISTED)
        if format is Format.JSON:
            print_json(parked)
        elif parked:
            rows = [(one.article_id, one.kind, one.cause, one.detail) for one in parked]
            print_table(["Article", "Work", "Cause", "Detail"], rows)
        else:
            say("No article is parked.")
        return
    count = retry_failed(context, source=source, causes=cause or (), article_ids=ids or ())
    if format is Format.JSON:
        print_json({"revived": count})
    else:
        say(
            f"{count:,} revived; the running pipeline or `ringkas run --once` takes them up."
            if count
            else "Nothing to retry."
        )
