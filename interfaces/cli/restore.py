from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, progress, say
from ringkas.messages import counted


def command(
    file: Annotated[Path, typer.Argument(help="A backup, or an SQLite store.")],
    format: FormatOption = Format.TEXT,
) -> None:
    """Fill an empty database from a backup.

    This is also how an SQLite store moves to PostgreSQL.
    """
    from workers.actions.restoring import restore
    from workers.context import Context

    database = Context.open().database
    with progress("Restoring rows") as advance:
        count = restore(database, file, advance)
    if format is Format.JSON:
        print_json({"articles": count})
    else:
        say(f"{counted(count, 'analysed article')} restored into {database}")
