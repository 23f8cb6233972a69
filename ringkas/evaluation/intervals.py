"""Means with confidence intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist, sqrt
from statistics import fmean


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean ± the margin of its 95% confidence interval. The margin is None for a single value."""

    mean: float
    margin: float | None
    count: int

    def show(self, sign: str = "") -> str:
        """In points out of 100, as in `71.2 ±1.3`. A `sign` of "+" marks a gain."""
        margin = "" if self.margin is None else f" ±{self.margin * 100:.1f}"
        return f"{self.mean * 100:{sign}.1f}{margin}"


def estimate(values: Sequence[float]) -> Estimate:
    """The mean of one or more values, with Student's t interval."""
    from scipy.special import stdtrit

    count, mean = len(values), fmean(values)
    if count == 1:
        return Estimate(mean, None, count)
    deviation = dist(values, [mean] * count) / sqrt(count - 1)  # `statistics.stdev` uses slow fractions.
    return Estimate(mean, float(stdtrit(count - 1, 0.975)) * deviation / sqrt(count), count)
