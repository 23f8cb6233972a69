"""Means with confidence intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean and half the width of its 95% confidence interval, which a single value does not give."""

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

    count = len(values)
    margin = float(stdtrit(count - 1, 0.975)) * stdev(values) / sqrt(count) if count > 1 else None
    return Estimate(fmean(values), margin, count)
