import gc
from typing import Annotated

import typer

from interfaces.cli.output import warn


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs RINGKAS_WEB__TOKEN.")
    ] = "127.0.0.1",
) -> None:
    """Serve the page and the API.

    It shows what is stored. To bring in news, keep `ringkas run` or the workers running beside it.
    Changes to the settings file apply at once, except those to `database_url` and the web section.
    """
    from interfaces.web.server import address_of, build_server, listen
    from workers.context import Context
    from workers.display.logs import set_up_logging
    from workers.settings.loading import load_settings, read_settings_text

    text, settings = read_settings_text(), load_settings()
    set_up_logging(settings)
    with listen(host, port, settings.web) as listener:
        server = build_server(Context.open(settings), host, text)
        gc.freeze()  # or a request now and then waits while all that was imported is searched for cycles
        warn(f"Serving on {address_of(listener)} (the API is described at /api). Stop with Ctrl-C.")
        server.run([listener])
