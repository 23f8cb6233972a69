"""`ringkas evaluate`: a module for each kind of result."""

from importlib import import_module

import typer

app = typer.Typer(help="Score methods side by side, on a file or on stored results.", no_args_is_help=True)

for _name in ("summaries", "topics", "stems", "stored"):
    try:
        app.command(_name)(import_module(f"{__name__}.{_name}").command)
    except ModuleNotFoundError:  # TODO(lead): drop once every command exists
        continue
