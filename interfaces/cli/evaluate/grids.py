"""Options that take several values: repeated, listed with commas, or as a range."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated

import typer

from interfaces.cli.inputs import listed
from ringkas.errors import InputError
from ringkas.evaluation.variants import check_grid_size

SEVERAL = "Repeatable; also A,B,C or FROM:TO:STEP."
SystemOption = Annotated[
    list[str] | None,
    typer.Option("--system", metavar="COLUMN", help="Also score your own system's output. Repeatable."),
]
BaselineOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="What the others are tested against. Default: your system, lead, or the first row.",
    ),
]

_NUMBER = re.compile(r"-?(?:[0-9]{1,9}(?:\.[0-9]{0,9})?|\.[0-9]{1,9})")


def numbers(option: str, values: Iterable[str] | None) -> list[float]:
    found: list[Decimal] = []
    for value in values or ():
        if re.fullmatch(r"0,[0-9]+", value):
            raise InputError(f"{option} {value}: write a decimal point, as in 0.7; a comma separates values")
        for part in listed([value]):
            bounds = part.split(":")
            if len(bounds) > 3 or not all(map(_NUMBER.fullmatch, bounds)):
                raise InputError(f"{option} takes numbers, as in 1,3,5 or FROM:TO:STEP, not {part!r}")
            found += _range(option, *map(Decimal, bounds))
    return list(map(float, dict.fromkeys(found)))


def whole_numbers(option: str, values: Iterable[str] | None) -> list[int]:
    found = numbers(option, values)
    if fractions := [number for number in found if not number.is_integer()]:
        raise InputError(f"{option} takes whole numbers, not {fractions[0]}")
    return list(map(int, found))


def _range(
    option: str, first: Decimal, last: Decimal | None = None, step: Decimal = Decimal(1)
) -> list[Decimal]:
    """Both ends are included. Decimals keep 0.1 + 0.2 at 0.3."""
    if last is None:
        return [first]
    if step <= 0 or last < first + step:
        raise InputError(f"{option} {first}:{last}:{step} is no range; write FROM:TO:STEP, as in 0:1:0.1")
    count = int((last - first) // step) + 1
    check_grid_size(count)
    return [first + step * place for place in range(count)]
