from datetime import timedelta
from typing import Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, progress, say


def command(
    keep_days: Annotated[
        int, typer.Option(min=1, max=36_500, help="Delete what is older than this many days.")
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count.")] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Delete old articles for good. The feeds do not bring them back.

    Articles with a person's label or reference summary are kept, and so are those in a study.
    """
    from storage.archive.pruning import count_prunable, prune
    from storage.database.connection import now
    from workers.context import Context
    from workers.runs.prune import describe

    database, before = Context.open().database, now() - timedelta(days=keep_days)
    count = count_prunable(database, before)
    if not dry_run:
        with progress("Pruning", count) as advance:
            count = prune(database, before, advance)
    if format is Format.JSON:
        print_json({"articles": count, "dry_run": dry_run})
    else:
        say(f"{describe(count, keep_days, dry_run)}.")
