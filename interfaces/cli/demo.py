import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, say, warn

if TYPE_CHECKING:
    from workers.context import Context


def command(
    serve: Annotated[
        bool, typer.Option("--serve", help="Open the web page on the demo's articles, until Ctrl-C.")
    ] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port for --serve. 0 takes any free one.")
    ] = 0,
    keep: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the demo's database, to explore it.")
    ] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Run the whole pipeline offline, on a sample portal.

    The articles are fiction. Your own settings and database are left alone.
    """
    from interfaces.demo.pipeline import demo_store

    with demo_store(keep) as context:
        if serve:
            _serve(context, port)
        else:
            _print_articles(context, format)


def _serve(context: "Context", port: int) -> None:
    import threading
    import webbrowser

    from interfaces.web.server import address_of, build_server, listen

    with listen("127.0.0.1", port, context.settings.web) as listener:
        server, address = build_server(context, "127.0.0.1"), address_of(listener)
        warn(f"The demo's fictional articles are at {address} until you press Ctrl-C.")
        if sys.stderr.isatty() and _has_desktop():
            # In a thread, because opening some browsers blocks until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run([listener])


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _print_articles(context: "Context", format: Format) -> None:
    import shutil
    import textwrap

    from storage.archive import exports
    from storage.filters import Filters
    from workers.actions.stories import make_digest
    from workers.stories.formats import DigestFormat
    from workers.stories.rendering import render

    articles = list(exports.rows(context.database, Filters()))
    if format is Format.JSON:
        print_json(articles)
        return
    width = min(shutil.get_terminal_size().columns, 100)
    for article in articles:
        mark = " · teaser only" if article["content"] == "teaser" else ""
        say(article["title"])
        say(f"  {article['source']} · {article['topic']} ({article['confidence']:.0%}){mark}")
        say(textwrap.fill(article["summary"], width, initial_indent="  ", subsequent_indent="  ") + "\n")
    say(render(make_digest(context, Filters(), limit=4, sentences=2), DigestFormat.TEXT))
    stories = len({article["story_id"] for article in articles})
    say(f"{len(articles)} articles, all fiction, went from feed to summary and into {stories} stories.")
    say("To see them in your browser: ringkas demo --serve")
