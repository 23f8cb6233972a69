"""The entry point: finds a command's module, and turns errors into messages and exit codes."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from interfaces.cli.output import warn
from ringkas.errors import InputError, RingkasError

# Each is a module here with a function `command`, or a Typer `app` of subcommands. Modules import what is
# heavy inside the function, so that `--help` and quick commands stay quick.
COMMANDS = (
    *("run", "demo", "worker", "scheduler", "import", "batch"),
    *("search", "show", "stories", "digest", "export", "serve"),
    *("summarize", "classify", "preprocess", "train"),
    *("status", "doctor", "retry", "migrate", "backup", "restore", "prune"),
    *("evaluate", "studies", "watchlists", "sources"),
)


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

    Start with `ringkas demo`. Exit codes: 0 done, 1 failed, 2 unusable input, 130 interrupted.
    """


def build_app(first_argument: str | None = None) -> typer.Typer:
    """The application, holding only the named command where there is one."""
    app = typer.Typer(
        name="ringkas",
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    for name in [first_argument] if first_argument in COMMANDS else COMMANDS:
        module = import_module(f"interfaces.cli.{'import_' if name == 'import' else name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(module.command)
    return app


def main() -> None:
    # The matrices are tiny: more BLAS threads only cost start-up time, and they hang after a fork.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # We make many objects and few cycles. By default, looking takes a tenth of the time.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):  # cron and containers often have no UTF-8 locale
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        build_app(sys.argv[1] if len(sys.argv) > 1 else None)()
    except (RingkasError, OSError) as error:
        warn(f"Error: {error}")
        sys.exit(2 if isinstance(error, InputError) else 1)
