from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, print_table, say

app = typer.Typer()


@app.callback(invoke_without_command=True)
def default(context: typer.Context, format: FormatOption = Format.TEXT) -> None:
    """List the sources, or add some from an OPML file."""
    if not context.invoked_subcommand:
        list_sources(format)


@app.command("list")
def list_sources(format: FormatOption = Format.TEXT) -> None:
    """List the sources with their feeds and sitemaps."""
    from workers.display.logs import redact
    from workers.ingestion.sources import build_sources
    from workers.settings.base import settings_file
    from workers.settings.loading import load_settings

    feeds = {
        name: [redact(url) for url in source.feeds + source.sitemaps]
        for name, source in build_sources(load_settings()).items()
    }
    if format is Format.JSON:
        print_json([{"name": name, "feeds": urls} for name, urls in feeds.items()])
        return
    print_table(["Source", "Feeds and sitemaps"], [(name, "\n".join(urls)) for name, urls in feeds.items()])
    say(f"Settings: {settings_file()}")


@app.command("import")
def import_sources(
    file: Annotated[Path, typer.Argument(help="An OPML file, as feed readers export it.")],
) -> None:
    """Add an OPML file's feeds to the settings file."""
    from workers.ingestion.subscriptions import add_subscriptions
    from workers.settings.base import settings_file

    added = add_subscriptions(file)
    say(
        f"{added} feed(s) added to {settings_file()}." + (" Restart Ringkas to follow them." if added else "")
    )
