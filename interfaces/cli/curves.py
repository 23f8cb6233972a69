"""Charts of scores over a numeric setting, such as λ or K."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import cycle
from math import ceil
from typing import TYPE_CHECKING

from ringkas.evaluation.variants import Variant, varied_settings

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Scores = Mapping[str, Mapping[str, float]]

_AXIS_LABELS = {"lambda": "λ", "sentences": "Length in sentences", "words": "Length in words"}
_MARKERS = "osD^vP*X<"  # They tell lines apart in a thesis printed in black and white.
_LABELLED_TICKS = 12


def curve_setting(variants: Mapping[str, Variant]) -> str | None:
    """The numeric setting with the most values, if any has two or more."""
    values = defaultdict(set)
    for variant in variants.values():
        for key, value in variant.settings.items():
            if not isinstance(value, str):
                values[key].add(value)
    return max(
        (key for key in values if len(values[key]) > 1), key=lambda key: len(values[key]), default=None
    )


def draw_curves(
    figure: "Figure", scores: Scores, variants: Mapping[str, Variant], setting: str, unit: str
) -> None:
    """A panel for each measure. A method that does not have the setting is a dashed level line."""
    others = [key for key in varied_settings(variants.values()) if key != setting]
    lines = defaultdict(list)
    for name, variant in variants.items():
        lines[variant.name(others)].append((variant.settings.get(setting), scores[name]))
    ticks = sorted({float(one.settings[setting]) for one in variants.values() if setting in one.settings})
    measures = [measure for measure in next(iter(scores.values())) if "\n" not in measure]
    across = min(len(measures), 3)
    down = ceil(len(measures) / across)
    figure.set_size_inches(3.6 * across + 3, max(3.2 * down + 0.8, 0.22 * len(lines) + 0.8))
    for place, measure in enumerate(measures, 1):
        axes = figure.add_subplot(down, across, place)
        for number, ((label, points), marker) in enumerate(zip(lines.items(), cycle(_MARKERS))):
            colour = f"C{number % 10}"
            curve = sorted((float(x), values[measure]) for x, values in points if x is not None)
            if curve:
                xs, ys = zip(*curve, strict=True)
                axes.plot(xs, ys, marker=marker, markersize=4, color=colour, label=label)
            else:
                level = [points[0][1][measure]] * 2
                axes.plot(
                    [ticks[0], ticks[-1]], level, "--", marker=marker, markersize=4, color=colour, label=label
                )
        axes.set(xlabel=_AXIS_LABELS.get(setting, setting), ylabel=f"{measure} ({unit})" if unit else measure)
        if len(ticks) <= _LABELLED_TICKS:
            axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks], fontsize=8)
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
