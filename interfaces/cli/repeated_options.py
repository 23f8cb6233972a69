"""Refusing an option that takes one value and was given several. By default the last would win in silence."""

from copy import copy
from typing import Any

import typer
from typer.core import TyperGroup, TyperOption

from ringkas.errors import InputError


class StrictGroup(TyperGroup):
    """As the application's root, it checks the options of every command and subcommand."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        _check(self, args)
        return super().resolve_command(ctx, args)


def _check(group: TyperGroup, arguments: list[str]) -> None:
    """Parse the subcommand's arguments as if each option were repeatable, and look for differing values."""
    command = group.commands.get(arguments[0]) if arguments else None
    if command is None:
        return
    probe = copy(command)
    probe.params = [copy(parameter) for parameter in command.params]
    single = [one for one in probe.params if isinstance(one, TyperOption) and not (one.multiple or one.count)]
    for option in single:
        option.multiple = True
    # Any other mistake is left for the real parse to report.
    parser = probe.make_parser(typer.Context(probe, resilient_parsing=True))
    given, rest, _ = parser.parse_args(arguments[1:])
    for option in single:
        values = list(dict.fromkeys(given.get(option.name or "", ())))
        if len(values) > 1 and option.is_flag:
            raise InputError(f"give {option.opts[0]} or {option.secondary_opts[0]}, not both")
        if len(values) > 1:
            shown = " and ".join(repr(value) for value in values[:3])
            raise InputError(f"{option.opts[0]} takes one value here, but was given {shown}")
    if isinstance(command, TyperGroup):
        _check(command, rest)
