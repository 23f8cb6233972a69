import sys
from typing import Annotated

import typer

from ringkas.errors import RingkasError


def command(
    queues: Annotated[
        str, typer.Option("--queues", "-Q", help="`fetch`, `analysis`, or both with a comma between.")
    ] = "fetch,analysis",
    concurrency: Annotated[
        int | None,
        typer.Option(
            "--concurrency", "-c", min=1, help="Processes. Default: one a core, and at least 8 to fetch."
        ),
    ] = None,
) -> None:
    """Run a Celery worker. Needs a broker, and a scheduler somewhere."""
    if sys.platform == "win32":
        raise RingkasError("Celery does not support workers on Windows; use `ringkas run`")
    from workers.context import Context
    from workers.display.logs import set_up_logging
    from workers.distributed.worker import run_worker

    context = Context.open()
    set_up_logging(context.settings)
    raise typer.Exit(run_worker(context, [name.strip() for name in queues.split(",")], concurrency))
