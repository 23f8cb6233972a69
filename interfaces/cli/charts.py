"""Charts of scores, saved to a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.curves import Scores, curve_setting, draw_curves
from ringkas.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from workers.experiments.results import Results

_MOST_INCHES = 60


def _checked(path: Path | None) -> Path | None:
    """Refuse a wrong ending at once, since the scoring may take minutes."""
    if path and path.suffix.lower() not in {".png", ".svg", ".pdf"}:
        raise InputError(f"{path}: a chart's name must end in .png, .svg or .pdf")
    return path


ChartOption = Annotated[
    Path | None,
    typer.Option(
        "--chart", metavar="FILE", callback=_checked, help="Also save a chart (.png, .svg or .pdf)."
    ),
]


def save_chart(path: Path, results: "Results") -> None:
    """Curves where a numeric setting varies, and otherwise bars."""
    title = results.tables[0].title
    if setting := curve_setting(results.variants):
        with _figure(path, title) as figure:
            draw_curves(figure, results.charted, results.variants, setting, results.unit)
    else:
        save_bar_chart(path, title, results.charted, results.unit)


def save_bar_chart(path: Path, title: str, scores: Scores, unit: str = "") -> None:
    """Draw `scores[method][measure]`: a group of bars for each measure, a colour for each method."""
    measures = list(dict.fromkeys(measure for values in scores.values() for measure in values))
    width = 0.8 / max(len(scores), 1)
    with _figure(path, title) as figure:
        inches = max(0.22 * len(scores) + 0.2, 0.9) * len(measures) + 3
        figure.set_size_inches(min(max(7, inches), _MOST_INCHES), max(4.5, 0.22 * len(scores) + 0.8))
        axes = figure.subplots()
        for offset, (method, values) in enumerate(scores.items()):
            places = [measures.index(measure) - 0.4 + (offset + 0.5) * width for measure in values]
            hatch = ("", "//", "..", "xx")[offset // 10 % 4]  # There are ten colours.
            bars = axes.bar(places, list(values.values()), width, label=method, hatch=hatch)
            axes.bar_label(bars, fmt="%#.3g", fontsize=7, rotation=90, padding=2)
        axes.set_xticks(range(len(measures)), measures)
        axes.set_ylabel(unit)
        axes.margins(y=0.12)
        axes.spines[["top", "right"]].set_visible(False)


@contextmanager
def _figure(path: Path, title: str) -> Iterator["Figure"]:
    """Yields a figure to draw on, then adds the title and the first panel's legend, and saves it."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    from ringkas.atomic import replacing

    with rc_context({"text.parse_math": False}):  # A dollar sign in a name stays text.
        figure = Figure(layout="constrained")
        yield figure
        figure.suptitle(title)
        figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
        with replacing(path) as partial:
            figure.savefig(partial, dpi=150)
