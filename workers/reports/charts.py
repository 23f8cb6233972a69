"""Charts, laid out once as shapes that each format paints. Units are points, from the top left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import Literal

from ringkas.messages.language import Language
from workers.reports.style import ACCENT, RULE

WIDTH = 480
FONT_SIZE = 8.5
_LETTER = 4.3  # a generous average width
_LONGEST_NAME = 32


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    colour: str


@dataclass(frozen=True, slots=True)
class Line:
    points: list[tuple[float, float]]
    colour: str
    thickness: float


@dataclass(frozen=True, slots=True)
class Label:
    x: float
    y: float  # of the baseline
    text: str
    anchor: Literal["start", "middle", "end"] = "start"
    link: object = None  # the figure that it shows, for a page to link


Shape = Box | Line | Label


@dataclass(frozen=True, slots=True)
class Chart:
    description: str
    height: float
    shapes: list[Shape]


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    values: Sequence[int]
    colour: str = ACCENT


def column_chart(
    description: str, labels: Sequence[str], stack: Sequence[Series], line: Series | None, language: Language
) -> Chart:
    """Stacked columns over time, and a line to compare them with, which may end sooner."""
    left, top, bottom = 30, 28, 150
    totals = _totals(stack)
    highest = max(1, *totals, *(line.values if line else ()))
    step = _round_step(highest)
    ticks = range(0, highest + step, step)
    scale, slot = (bottom - top) / ticks[-1], (WIDTH - left) / len(labels)
    centres = [left + slot * (n + 0.5) for n in range(len(labels))]
    shapes = list(_legend(stack, line))
    for tick in ticks:
        y = bottom - tick * scale
        shapes += (
            Line([(left, y), (WIDTH, y)], RULE, 0.5),
            Label(left - 5, y + 3, language.number(tick), "end"),
        )

    width = min(slot * 0.68, 44)
    every = ceil((max(map(len, labels)) * _LETTER + 8) / slot)
    for n, x in enumerate(centres):
        y = bottom
        for series in stack:
            if height := series.values[n] * scale:
                y -= height
                shapes.append(Box(x - width / 2, y, width, height, series.colour))
        if n % every == 0 and x + len(labels[n]) * _LETTER / 2 <= WIDTH:
            shapes.append(Label(x, bottom + 13, labels[n], "middle"))
    if line:
        points = [(x, bottom - value * scale) for x, value in zip(centres, line.values, strict=False)]
        shapes.append(Line(points, line.colour, 0.8))
        shapes += (Box(x - 1.5, y - 1.5, 3, 3, line.colour) for x, y in points)
    has_room = len(language.number(max(totals))) * _LETTER <= slot
    for n, total in enumerate(totals if has_room else ()):
        point = line.values[n] if line and n < len(line.values) else 0
        height = (point if 0 < (point - total) * scale < 14 else total) * scale  # clear of the line's point
        if total:
            shapes.append(Label(centres[n], bottom - height - 4, language.number(total), "middle"))
    return Chart(description, bottom + 20, shapes)


def bar_chart(
    description: str,
    names: Sequence[str],
    stack: Sequence[Series],
    ends: Sequence[str],
    links: Sequence[object],
) -> Chart:
    """A stacked horizontal bar for each name, with a text at its end."""
    names = [name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…" for name in names]
    left, top, pitch = max(map(len, names)) * _LETTER + 22, 20, 17
    scale = (WIDTH - left - max(map(len, ends)) * _LETTER - 12) / max(1, *_totals(stack))
    shapes = list(_legend(stack))
    for n, (name, end, link) in enumerate(zip(names, ends, links, strict=True)):
        x, y = left, top + n * pitch
        for series in stack:
            if width := series.values[n] * scale:
                shapes.append(Box(x, y, width, 11, series.colour))
                x += width
        shapes += Label(left - 6, y + 8.5, name, "end"), Label(x + 4, y + 8.5, end, link=link)
    return Chart(description, top + len(names) * pitch + 2, shapes)


def _totals(stack: Sequence[Series]) -> list[int]:
    return [sum(values) for values in zip(*(series.values for series in stack), strict=True)]


def _round_step(highest: int) -> int:
    """The smallest of 1, 2, 5, 10, 20, ... that reaches `highest` in five steps."""
    steps = (factor * 10**power for power in count() for factor in (1, 2, 5))
    return int(next(step for step in steps if 5 * step >= highest))


def _legend(stack: Sequence[Series], line: Series | None = None) -> Iterator[Shape]:
    x = 0.0
    for series in stack:
        yield from (Box(x, 2, 8, 8, series.colour), Label(x + 12, 9, series.name))
        x += len(series.name) * _LETTER + 24
    if line:
        yield from (Line([(x, 6), (x + 14, 6)], line.colour, 1), Label(x + 18, 9, line.name))
