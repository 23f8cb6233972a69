"""Summary methods side by side: their mean scores over many articles, and their differences."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ringkas.evaluation.intervals import Estimate, estimate

# One article's scores: method -> measure -> value.
ArticleScores = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True, slots=True)
class MethodScores:
    """Means by measure, and the article-by-article differences from `lead` where it was scored too."""

    scores: dict[str, Estimate]
    over_lead: dict[str, Estimate]


def compare(
    articles: Sequence[ArticleScores], leads: Mapping[str, str] | None = None
) -> dict[str, MethodScores]:
    """Average each method's measures over the articles that have them.

    Where `lead` was run at several lengths, `leads` names the one that goes with each other method.
    """
    methods = dict.fromkeys(method for article in articles for method in article)
    if leads is None:
        leads = {method: "lead" for method in methods if method != "lead"}
    results = {}
    for method in methods:
        values = defaultdict(list)
        for article in articles:
            for measure, value in article.get(method, {}).items():
                values[measure].append(value)
        gains = differences(articles, method, leads[method]) if method in leads else {}
        results[method] = MethodScores(_estimates(values), _estimates(gains))
    return results


def differences(articles: Sequence[ArticleScores], method: str, baseline: str) -> dict[str, list[float]]:
    """For each measure, the method's score minus the baseline's in every article that has both."""
    found = defaultdict(list)
    for article in articles:
        theirs = article.get(baseline, {})
        for measure, value in article.get(method, {}).items():
            if measure in theirs:
                found[measure].append(value - theirs[measure])
    return found


def _estimates(values: Mapping[str, Sequence[float]]) -> dict[str, Estimate]:
    return {measure: estimate(column) for measure, column in values.items()}
