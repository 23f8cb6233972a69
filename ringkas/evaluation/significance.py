"""Paired significance tests: whether two systems differ on the same articles by more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass

from ringkas.evaluation.intervals import Estimate, estimate

_TIE = 1e-12  # Equal scores may be reached by different arithmetic.


@dataclass(frozen=True, slots=True)
class PairedTest:
    difference: Estimate
    wins: int  # articles on which the system scores above the baseline
    ties: int
    losses: int
    p: float | None  # two-sided; None where the test is undefined


def paired_t_test(differences: Sequence[float]) -> PairedTest:
    """Student's test. It is undefined for one article, and for a constant difference other than zero."""
    from scipy.special import stdtr, stdtrit

    gain, (wins, ties, losses) = estimate(differences), _tally(differences)
    if gain.margin is None:
        p = None
    elif gain.margin < _TIE:
        p = None if wins or losses else 1.0
    else:
        t = abs(gain.mean) / gain.margin * stdtrit(gain.count - 1, 0.975)
        p = 2 * float(stdtr(gain.count - 1, -t))
    return PairedTest(gain, wins, ties, losses, p)


def mcnemar_test(differences: Sequence[int]) -> PairedTest:
    """The exact test. A difference is 1 where only the system is right, and -1 where only the baseline is."""
    from scipy.special import bdtr

    wins, ties, losses = _tally(differences)
    p = min(2 * float(bdtr(min(wins, losses), wins + losses, 0.5)), 1.0)
    return PairedTest(estimate(differences), wins, ties, losses, p)


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's correction: with many comparisons, some would pass 0.05 by chance alone."""
    ranked = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, place) in enumerate(ranked):
        adjusted[place] = highest = min(max(highest, p * (len(ranked) - rank)), 1.0)
    return adjusted


def _tally(differences: Sequence[float]) -> tuple[int, int, int]:
    wins, losses = sum(one > _TIE for one in differences), sum(one < -_TIE for one in differences)
    return wins, len(differences) - wins - losses, losses
