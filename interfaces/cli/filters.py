"""The options that choose articles, made from the fields of `Filters`."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from storage.filters import FILTERS, Filter, Filters

if TYPE_CHECKING:
    from workers.settings.root import Settings


def _option(declared: Filter) -> inspect.Parameter:
    name = declared.parameter if declared.repeatable else declared.field
    flags = [
        f"--{name.replace('_', '-')}",
        *([f"-{declared.parameter}"] if len(declared.parameter) == 1 else []),
    ]
    low, high = declared.bounds if declared.control == "number" else (None, None)
    metavar = "WHEN" if declared.control == "day" else None
    option = typer.Option(*flags, help=declared.description, min=low, max=high, metavar=metavar)
    annotation = Annotated[declared.parameter_type | None, option]  # type: ignore[name-defined]
    return inspect.Parameter(
        declared.parameter, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options in place of its `filters` parameter, less those that it defines itself."""
    own = [
        parameter
        for parameter in inspect.signature(command).parameters.values()
        if parameter.name != "filters"
    ]
    taken = {parameter.name for parameter in own}
    shared = [_option(one) for one in FILTERS if one.parameter not in taken]

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        chosen = {parameter.name: arguments.pop(parameter.name) for parameter in shared}
        command(filters=Filters.from_parameters(chosen), **arguments)

    parameters = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in own + shared]
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper


def in_zone(filters: Filters, settings: "Settings") -> Filters:
    """The filters, with dates read in the configured time zone."""
    return replace(filters, zone=settings.timezone)
