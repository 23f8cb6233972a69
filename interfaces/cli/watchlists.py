from dataclasses import astuple, replace
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, print_table, say, warn

if TYPE_CHECKING:
    from workers.actions.watchlists import Activity, Overview

app = typer.Typer()

_DAYS = 7


@app.callback(invoke_without_command=True)
def list_all(
    invocation: typer.Context,
    limit: Annotated[int, typer.Option("--limit", "-n", min=0, max=1000, help="Messages to list.")] = 10,
    format: FormatOption = Format.TEXT,
) -> None:
    """List the watchlists, destinations and latest messages."""
    if invocation.invoked_subcommand:
        return
    from workers.actions.watchlists import overview
    from workers.context import Context

    context = Context.open()
    found = overview(context, days=_DAYS, messages=limit)
    if format is Format.JSON:
        print_json(found)
    else:
        _print(found, context.settings.timezone)
    for one in found.watchlists:
        for name in one.missing_destinations:
            warn(f"The watchlist {one.name} sends to {name}, which is no longer in the settings.")


@app.command()
def test(
    destination: Annotated[str, typer.Argument(help="Its name in [[destinations]].")],
    format: FormatOption = Format.TEXT,
) -> None:
    """Send a test message now, and say how it went."""
    from workers.settings.loading import load_settings
    from workers.watchlists.trial import send_trial

    remark = send_trial(load_settings(), destination)
    if format is Format.JSON:
        print_json({"destination": destination, "sent": True, "remark": remark})
    else:
        say(f"{destination} accepted the test message.")
    if remark:
        warn(remark)
        raise typer.Exit(1)


def _print(found: "Overview", timezone: str) -> None:
    from storage.filters import time_zone
    from workers.settings.base import settings_file
    from workers.stories.wording import scope

    if found.watchlists:
        columns = ["Watchlist", "Looks for", "Articles a day, to today", "Stories matched", "Goes to"]
        rows = [
            (one.name, scope(replace(one.filters, relevant_to=None)), _by_day(one), one.stories, _route(one))
            for one in found.watchlists
        ]
        print_table(columns, rows, f"The last {_DAYS} days")
    else:
        say(f"No watchlists. Save a search on the web page, or add one to {settings_file()}:\n")
        say('[[watchlists]]\nname = "BBM"\nquery = \'Pertamina OR "harga BBM"\'\n')
    if found.destinations:
        columns = ["Destination", "Type", "Sent", "Waiting", "Retrying", "Parked"]
        print_table(columns, [astuple(one) for one in found.destinations], "Messages on record")
    if found.deliveries:
        zone = time_zone(timezone)
        latest = [
            (
                f"{one.created_at.astimezone(zone):%d %b %H:%M}",
                one.destination,
                one.subject,
                one.state,
                one.detail,
            )
            for one in found.deliveries
        ]
        print_table(["Made", "To", "Subject", "State", "Detail"], latest, "The latest messages")


def _by_day(watchlist: "Activity") -> str:
    counts = " ".join(map(str, watchlist.volume.groups.values()))
    return f"about {counts}" if watchlist.volume.estimated else counts


def _route(watchlist: "Activity") -> str | None:
    if watchlist.paused:
        return "paused"
    sent = ["negative alerts" if watchlist.only_negative else "alerts"] if watchlist.alerts else []
    if watchlist.spike_alerts:
        sent.append("sudden rises")
    if watchlist.digest:
        sent.append(f"digest at {watchlist.digest}")
    sent += [f"report at {cron}" for cron in watchlist.report]
    return (
        f"{', '.join(watchlist.destinations)} ({', '.join(sent)})"
        if watchlist.destinations and sent
        else None
    )
