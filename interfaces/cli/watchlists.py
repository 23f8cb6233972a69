from typing import TYPE_CHECKING, Annotated, Any

import typer

from interfaces.cli.output import Format, FormatOption, print_json, print_table, say, warn

if TYPE_CHECKING:
    from workers.context import Context

app = typer.Typer()

_DAYS = 7
_STATES = ("sent", "waiting", "retrying", "parked")


@app.callback(invoke_without_command=True)
def overview(
    invocation: typer.Context,
    limit: Annotated[int, typer.Option("--limit", "-n", min=0, max=1000, help="Messages to list.")] = 10,
    format: FormatOption = Format.TEXT,
) -> None:
    """List the watchlists with their volume over a week, the destinations, and the latest messages."""
    if invocation.invoked_subcommand:
        return
    from workers.context import Context

    context = Context.open()
    found = _gather(context, limit)
    if format is Format.JSON:
        print_json(found)
    else:
        _print(found, context.settings.timezone)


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


def _gather(context: "Context", limit: int) -> dict[str, Any]:
    from datetime import timedelta

    from storage.database import now
    from storage.watchlists.history import count_deliveries, recent_deliveries
    from storage.watchlists.matches import count_matches
    from workers.watchlists.overview import list_watchlists, volume

    with context.database.read() as connection:
        stories = count_matches(connection, now() - timedelta(days=_DAYS))
        messages = count_deliveries(connection)
        return {
            "watchlists": [
                vars(one) | {"volume": volume(connection, one, _DAYS), "stories": stories.get(one.name, 0)}
                for one in list_watchlists(context.settings)
            ],
            "destinations": [
                {"name": one.name, "type": one.type} | {state: messages[one.name][state] for state in _STATES}
                for one in context.settings.destinations
            ],
            "deliveries": recent_deliveries(connection, limit=limit),
        }


def _print(found: dict[str, Any], timezone: str) -> None:
    from storage.filters import time_zone
    from workers.settings.base import settings_file
    from workers.stories.wording import scope

    if found["watchlists"]:
        columns = ["Watchlist", "Looks for", "Articles a day, to today", "Stories matched", "Goes to"]
        rows = [
            (one["name"], scope(one["filters"]), _by_day(one), one["stories"], _route(one))
            for one in found["watchlists"]
        ]
        print_table(columns, rows, f"The last {_DAYS} days")
    else:
        say(f"No watchlists. Add one to {settings_file()}:\n")
        say('[[watchlists]]\nname = "BBM"\nquery = \'Pertamina OR "harga BBM"\'\n')
    if found["destinations"]:
        columns = ["Destination", "Type", *map(str.capitalize, _STATES)]
        print_table(columns, [list(one.values()) for one in found["destinations"]], "Messages on record")
    if found["deliveries"]:
        zone = time_zone(timezone)
        latest = [
            (
                f"{one.created_at.astimezone(zone):%d %b %H:%M}",
                one.destination,
                one.subject,
                one.state,
                one.detail,
            )
            for one in found["deliveries"]
        ]
        print_table(["Made", "To", "Subject", "State", "Detail"], latest, "The latest messages")


def _by_day(watchlist: dict[str, Any]) -> str:
    volume = watchlist["volume"]
    return ("about " if volume.estimated else "") + " ".join(map(str, volume.groups.values()))


def _route(watchlist: dict[str, Any]) -> str | None:
    what = ["alerts"] * watchlist["alerts"] + [f"digest at {watchlist['digest']}"] * bool(watchlist["digest"])
    return (
        f"{', '.join(watchlist['destinations'])} ({', '.join(what)})"
        if what and watchlist["destinations"]
        else None
    )
