"""The options that choose articles, written once for every command that takes them."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from storage.filters import Filters

if TYPE_CHECKING:
    from workers.settings.root import Settings

_WHEN = "A day (2026-08-12), a time, `yesterday`, or an age (24h, 7d)."


def _filters(
    query: Annotated[str | None, typer.Option("--query", "-q", help="Words to search for.")] = None,
    topic: Annotated[list[str] | None, typer.Option(help="Only this topic. May be repeated.")] = None,
    source: Annotated[list[str] | None, typer.Option(help="Only this source. May be repeated.")] = None,
    region: Annotated[
        list[str] | None, typer.Option(help="`national`, `regional`, or one such as jatim.")
    ] = None,
    section: Annotated[list[str] | None, typer.Option(help="Only this section of the publisher's.")] = None,
    since: Annotated[str | None, typer.Option(metavar="WHEN", help=f"From then. {_WHEN}")] = None,
    until: Annotated[str | None, typer.Option(metavar="WHEN", help="Up to then; a day counts whole.")] = None,
    min_confidence: Annotated[float | None, typer.Option(min=0, max=1, help="In the topic.")] = None,
    method: Annotated[str | None, typer.Option(help="Only those with a summary by this method.")] = None,
    story: Annotated[int | None, typer.Option(metavar="ID", help="Only the articles of this story.")] = None,
) -> Filters:
    return Filters(
        query=query,
        topics=tuple(topic or ()),
        sources=tuple(source or ()),
        regions=tuple(region or ()),
        sections=tuple(section or ()),
        since=since,
        until=until,
        min_confidence=min_confidence,
        method=method,
        story=story,
    )


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options in place of its `filters` parameter, less those that it defines itself."""
    own = [
        parameter
        for parameter in inspect.signature(command).parameters.values()
        if parameter.name != "filters"
    ]
    taken = {parameter.name for parameter in own}
    shared = [
        parameter
        for parameter in inspect.signature(_filters).parameters.values()
        if parameter.name not in taken
    ]

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        chosen = {parameter.name: arguments.pop(parameter.name) for parameter in shared}
        command(filters=_filters(**chosen), **arguments)

    parameters = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in own + shared]
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper


def in_zone(filters: Filters, settings: "Settings") -> Filters:
    """Days are the user's days."""
    return replace(filters, zone=settings.timezone)
