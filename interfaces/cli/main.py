"""The entry point: finds a command's module, and turns errors into messages and exit codes."""

# Only what Python has loaded already: until `main` runs, Ctrl-C would print a traceback.
import atexit
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typer import Typer

# Each is a module here with a function `command`, or a Typer `app` of subcommands. Modules import what is
# heavy inside the function, so that `--help` and quick commands stay quick.
COMMANDS = (
    *("run", "demo", "worker", "scheduler", "import", "backfill", "batch"),
    *("search", "show", "stories", "affairs", "timeline", "names", "digest", "report", "export", "serve"),
    *("summarize", "classify", "tone", "preprocess", "sample", "train"),
    *("status", "doctor", "retry", "migrate", "backup", "restore", "prune"),
    *("evaluate", "studies", "watchlists", "sources"),
)


def build_app(first_argument: str | None = None) -> "Typer":
    """The application, holding only the named command where there is one."""
    from importlib import import_module

    from interfaces.cli.root import empty_app

    app = empty_app()
    for name in [first_argument] if first_argument in COMMANDS else COMMANDS:
        module = import_module(f"interfaces.cli.{'import_' if name == 'import' else name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(module.command)
    return app


def main() -> None:
    try:
        from interfaces.cli.interrupts import exiting_on_interrupt

        with exiting_on_interrupt():
            _run()
    except KeyboardInterrupt:
        sys.exit(130)


def _run() -> None:
    from interfaces.cli.output import warn
    from ringkas.errors import InputError, RingkasError

    # The matrices are tiny: more BLAS threads only cost start-up time, and they hang after a fork.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # We make many objects and few cycles. By default, looking takes a tenth of the time.
    gc.set_threshold(100_000, 50)
    atexit.register(gc.freeze)  # or Python would search all the models for cycles as it exits, for 0.3 s
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # Windows, cron and containers often have no UTF-8 locale
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            build_app(sys.argv[1] if len(sys.argv) > 1 else None)()
        finally:
            _flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        sys.exit(1)
    except (RingkasError, OSError) as error:
        warn(f"Error: {error}")
        sys.exit(2 if isinstance(error, InputError) else 1)


def _flush() -> None:
    """Left to Python's exit, output that cannot be written would end in "Exception ignored"."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
