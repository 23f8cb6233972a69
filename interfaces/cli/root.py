"""The root command, `ringkas`, to which `main` adds the subcommands."""

from typing import Annotated

import typer

from interfaces.cli.repeated_options import StrictGroup


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("ringkas", version("ringkas"))
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Follow Indonesian news portals, summarize and classify each article, and query what is stored.

    Start with `ringkas demo --serve`. Exit codes: 0 done, 1 failed, 2 unusable input, 130 interrupted.
    """


def empty_app() -> typer.Typer:
    return typer.Typer(
        name="ringkas",
        cls=StrictGroup,
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
