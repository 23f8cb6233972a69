"""Summary methods side by side, over many articles."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ringkas.errors import InputError
from ringkas.evaluation.intervals import Estimate, estimate
from ringkas.evaluation.summaries import score_summary
from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.summarizer import summarize_document
from ringkas.text.document import PROFILES, preprocess

BASELINE = "lead"

# One article's scores: method -> measure -> value.
ArticleScores = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True, slots=True)
class MethodScores:
    """Means by measure, and the article-by-article differences from `lead` where it was scored too."""

    scores: dict[str, Estimate]
    over_lead: dict[str, Estimate]


def score_methods(
    text: str | Sequence[str],
    title: str | None,
    references: Sequence[str],
    picks: Sequence[Collection[int]],
    runs: Sequence[SummaryOptions],
) -> ArticleScores:
    """Summarize one article by each run's method, all under one profile. `words` is a summary's length."""
    if not references and not picks:
        raise InputError("no reference: give `summary` (text) or `extractive` (sentence indices)")
    document = preprocess(text, title, PROFILES[runs[0].profile])
    sentences = [sentence.text for sentence in document.sentences]
    scores = {}
    for options in runs:
        summary = summarize_document(document, options)
        indices = [sentence.index for sentence in summary.sentences]
        scores[options.method] = score_summary(summary.text, indices, references, picks, sentences)
        scores[options.method]["words"] = sum(len(document.sentences[index].tokens) for index in indices)
    return scores


def compare(articles: Sequence[ArticleScores]) -> dict[str, MethodScores]:
    """Average each method's measures over the articles that have them."""
    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    gains: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for article in articles:
        baseline = article.get(BASELINE, {})
        for method, scores in article.items():
            for measure, value in scores.items():
                values[method][measure].append(value)
                if method != BASELINE and measure in baseline:
                    gains[method][measure].append(value - baseline[measure])
    return {method: MethodScores(_estimates(values[method]), _estimates(gains[method])) for method in values}


def _estimates(values: Mapping[str, Sequence[float]]) -> dict[str, Estimate]:
    return {measure: estimate(column) for measure, column in values.items()}
