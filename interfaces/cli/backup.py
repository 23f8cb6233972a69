import os
from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, progress, say
from ringkas.messages import counted


def command(
    target: Annotated[
        str, typer.Argument(metavar="[FILE|FOLDER]", help="In a folder, it is named ringkas-DATE-TIME.db.")
    ] = ".",
    format: FormatOption = Format.TEXT,
) -> None:
    """Save the whole store in one file. The pipeline may run meanwhile."""
    from storage.database.backups import back_up
    from storage.database.connection import now
    from storage.filters import time_zone
    from workers.context import Context

    context, file = Context.open(), Path(target)
    if target.endswith(("/", os.sep)) or file.is_dir():
        local = now().astimezone(time_zone(context.settings.timezone))
        file /= f"ringkas-{local:%Y%m%d-%H%M%S}.db"
    with progress("Backing up"):
        count = back_up(context.database, file)
    if format is Format.JSON:
        print_json({"file": str(file), "articles": count})
    else:
        say(f"{counted(count)} saved in {file}")
