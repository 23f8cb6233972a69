from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, say


def command(
    keep: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the demo's database, to explore it.")
    ] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Run the whole pipeline offline, on a sample portal.

    The articles are fiction. Your own settings and database are left alone.
    """
    import shutil
    import textwrap

    from interfaces.demo.pipeline import demo_store
    from storage.archive import exports
    from storage.filters import Filters
    from workers.stories.digests import build_digest
    from workers.stories.formats import DigestFormat
    from workers.stories.rendering import render

    with demo_store(keep) as context:
        articles = list(exports.rows(context.database, Filters()))
        with context.database.read() as connection:
            digest = build_digest(connection, Filters(), limit=4, sentences=2)
    if format is Format.JSON:
        print_json(articles)
        return
    width = min(shutil.get_terminal_size().columns, 100)
    for article in articles:
        mark = " · teaser only" if article["content"] == "teaser" else ""
        say(article["title"])
        say(f"  {article['source']} · {article['topic']} ({article['confidence']:.0%}){mark}")
        say(textwrap.fill(article["summary"], width, initial_indent="  ", subsequent_indent="  ") + "\n")
    say(render(digest, DigestFormat.TEXT))
    stories = len({article["story_id"] for article in articles})
    say(f"{len(articles)} articles, all fiction, went from feed to summary and into {stories} stories.")
