"""Fit and score the weights that find a run-in headline's end: `python -m training.headline_boundary`.

Some articles have linked headlines on lines of their own. Flattened, they are cases with a known answer.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from ringkas.text.headline_boundary import BoundaryFeatures, candidate_boundaries, is_prose
from ringkas.text.headlines import headline_end
from ringkas.text.layout import normalize
from training.corpora import rows

# The line after the marker is no headline if it is a sentence, or another marker.
_LINK = re.compile(r"(?mi)^baca juga ?:\s(?!baca)([^\n]{15,200})(?<![^.]\.)\n(?=[^\n]{40})")
_PENALTY = 0.25


class Case(NamedTuple):
    text: str
    start: int
    end: int


def halves() -> tuple[list[Case], list[Case]]:
    """The cases to fit on, and those to score on. No headline is in both."""
    cases: tuple[list[Case], list[Case]] = [], []
    for n, row in enumerate(rows("topics_train") + rows("articles_unlabelled")):
        text = "\n".join(
            " ".join(line.split()) for line in normalize(row["text"]).split("\n") if line.strip()
        )
        cases[n % 2].extend(Case(text.replace("\n", " "), *link.span(1)) for link in _LINK.finditer(text))
    seen = {text[start:end] for text, start, end in cases[0]}
    return cases[0], [case for case in cases[1] if case.text[case.start : case.end] not in seen]


def fit(cases: Sequence[Case]) -> BoundaryFeatures:
    """The weights under which each case's true boundary is likeliest among its possible ones."""
    choices, true = [], []
    for text, start, end in cases:
        words = list(takewhile(lambda word: not is_prose(word), text[start:].split()))
        boundaries = candidate_boundaries(words, text[:start] + text[start + len(" ".join(words)) :])
        if features := boundaries.get(len(text[start:end].split())):
            choices.append(list(boundaries.values()))
            true.append(features)
    table, true_total = np.concatenate(choices), np.sum(true, 0)
    case_of = np.arange(len(choices)).repeat(list(map(len, choices)))

    def loss(weights: np.ndarray) -> float:
        log_loss = np.log(np.bincount(case_of, np.exp(table @ weights))).sum() - true_total @ weights
        return float(log_loss + _PENALTY * weights @ weights)

    return BoundaryFeatures(
        *minimize(loss, np.zeros(len(BoundaryFeatures._fields)), method="L-BFGS-B").x.round(1).tolist()
    )


def score(cases: Sequence[Case]) -> dict[str, float]:
    """The shares of headlines that the shipped code cuts exactly, too early and too late."""
    outcomes: Counter[str] = Counter()
    for text, start, end in cases:
        cut = headline_end(text, start, own_line=False)
        outcomes["early" if cut < end else "late" if text[end:cut].strip() else "exact"] += 1
    return {outcome: count / len(cases) for outcome, count in outcomes.items()}


def main() -> None:
    to_fit, held_out = halves()
    print("For ringkas/text/headline_boundary.py:", fit(to_fit))
    shares = ", ".join(f"{share:.1%} {outcome}" for outcome, share in sorted(score(held_out).items()))
    print(f"As shipped, on {len(held_out)} other headlines: {shares}")


if __name__ == "__main__":
    main()
