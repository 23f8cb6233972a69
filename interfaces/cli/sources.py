from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, print_table, say

app = typer.Typer()


@app.callback(invoke_without_command=True)
def default(context: typer.Context, format: FormatOption = Format.TEXT) -> None:
    """List the sources, turn on a built-in publisher, or add feeds from an OPML file."""
    if not context.invoked_subcommand:
        list_sources(format)


@app.command("list")
def list_sources(format: FormatOption = Format.TEXT) -> None:
    """List the sources that are followed, and the built-in publishers that are not."""
    from scraper.publishers import built_in
    from workers.display.logs import redact
    from workers.ingestion.sources import build_sources
    from workers.ingestion.subscriptions import unfollowed_publishers
    from workers.settings.base import settings_file
    from workers.settings.loading import load_settings

    sources = build_sources(load_settings())
    if format is Format.JSON:
        print_json(
            [
                {
                    "name": name,
                    "feeds": [*map(redact, one.feeds + one.sitemaps)],
                    "indexes": [*map(redact, one.indexes)],
                }
                for name, one in sources.items()
            ]
        )
        return
    rows = [(name, "\n".join(map(redact, one.polled))) for name, one in sources.items()]
    print_table(["Source", "Reads"], rows)
    if off := [built_in()[name] for name in unfollowed_publishers(sources)]:
        routes = [(one.name, one.domain, "feeds" if one.feeds else "index pages") for one in off]
        print_table(["Publisher", "Site", "Read from"], routes, "Built in, and off")
        say(f"`ringkas sources add {off[0].name}` turns one on.")
    say(f"Settings: {settings_file()}")


@app.command("add")
def add_sources(
    names: Annotated[
        list[str], typer.Argument(metavar="PUBLISHER...", help="As `ringkas sources` lists them.")
    ],
) -> None:
    """Turn on built-in publishers, by adding them to the settings file."""
    from workers.ingestion.subscriptions import add_publishers
    from workers.settings.base import settings_file

    if added := add_publishers(names):
        say(f"Added {', '.join(added)} to {settings_file()}. Restart Ringkas to start following.")
        say("Permission to collect its articles is yours to obtain. `ringkas doctor` tests its rules.")
    else:
        say("Already followed; nothing was changed.")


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
