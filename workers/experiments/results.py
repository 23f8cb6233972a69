"""What an experiment gives, and the versions that reproduce it."""

import platform
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version

from ringkas.evaluation.variants import Variant
from workers.experiments.tables import ResultTable

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "pystemmer")


@dataclass(frozen=True, slots=True)
class Results:
    reply: object  # for --format json
    tables: Sequence[ResultTable]  # the scores come first
    variants: Mapping[str, Variant]
    charted: Mapping[str, Mapping[str, float]]  # variant -> measure -> value
    unit: str  # of those values
    remarks: Sequence[str] = ()  # what a reader of the tables should know


def versions(particulars: Mapping[str, object]) -> dict[str, str]:
    """The software's versions, followed by the particulars of this run: its input, seed and command."""
    software = {"ringkas": version("ringkas"), "python": platform.python_version()}
    software["libraries"] = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    return software | {key: str(value) for key, value in particulars.items()}


def versions_table(found: Mapping[str, str]) -> ResultTable:
    return ResultTable("versions", "To reproduce this", ("item", "value"), list(found.items()))
