"""Bar charts of scores, saved to a file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from ringkas.errors import InputError


def _checked(path: Path | None) -> Path | None:
    """Before the scoring, which may take minutes."""
    if path and path.suffix.lower() not in {".png", ".svg", ".pdf"}:
        raise InputError(f"{path}: a chart's name must end in .png, .svg or .pdf")
    return path


ChartOption = Annotated[
    Path | None,
    typer.Option(
        "--chart", metavar="FILE", callback=_checked, help="Also save a bar chart (.png, .svg or .pdf)."
    ),
]


def save_bar_chart(path: Path, title: str, scores: Mapping[str, Mapping[str, float]]) -> None:
    """Draw `scores[method][measure]`: a group of bars for each measure, a colour for each method."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    from ringkas.atomic import replacing

    measures = list(dict.fromkeys(measure for values in scores.values() for measure in values))
    width = 0.8 / max(len(scores), 1)
    with rc_context({"text.parse_math": False}):
        figure = Figure(figsize=(max(7, 0.35 * len(measures) * len(scores) + 2), 4.5), layout="constrained")
        axes = figure.subplots()
        for offset, (method, values) in enumerate(scores.items()):
            places = [measures.index(measure) - 0.4 + (offset + 0.5) * width for measure in values]
            bars = axes.bar(places, list(values.values()), width, label=method)
            axes.bar_label(bars, fmt="%.3g", fontsize=7, rotation=90, padding=2)
        axes.set_xticks(range(len(measures)), measures)
        axes.set_title(title)
        axes.margins(y=0.12)
        axes.spines[["top", "right"]].set_visible(False)
        figure.legend(loc="outside right center", frameon=False)
        with replacing(path) as partial:
            figure.savefig(partial, dpi=150)
