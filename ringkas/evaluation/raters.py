"""How far people agree with each other."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from ringkas.evaluation.summaries import score_summary


@dataclass(frozen=True, slots=True)
class Kappa:
    kappa: float | None  # None with no items, or if every rating is the same
    items: int  # those with two or more ratings


def fleiss_kappa(items: Iterable[Sequence[Hashable]]) -> Kappa:
    """Fleiss's kappa, given the categories that each item was put in. Items with one rating are left out.

    Items may differ in their number of raters; every item then has the same weight.
    """
    observed = []
    shares: dict[Hashable, float] = defaultdict(float)
    for ratings in items:
        if (raters := len(ratings)) > 1:
            counts = Counter(ratings)
            observed.append(sum(n * (n - 1) for n in counts.values()) / (raters * (raters - 1)))
            for category, n in counts.items():
                shares[category] += n / raters
    if len(shares) < 2:
        return Kappa(None, len(observed))
    by_chance = sum((share / len(observed)) ** 2 for share in shares.values())
    return Kappa((fmean(observed) - by_chance) / (1 - by_chance), len(observed))


def score_each_other(picks: Sequence[Collection[int]]) -> dict[str, float]:
    """The mean precision, recall and F of each of two or more people against the others.

    There is no ROUGE: it takes the closest reference, and a person has one fewer than a method.
    """
    scores = [score_summary("", own, picks=[*picks[:n], *picks[n + 1 :]]) for n, own in enumerate(picks)]
    return {measure: fmean(one[measure] for one in scores) for measure in scores[0]}
