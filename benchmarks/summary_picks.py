"""Summaries against model-labelled picks on current news: `python -m benchmarks.summary_picks`.

The gains and penalties of `learned` were tuned on these picks.
"""

from statistics import fmean

from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.summarizer import summarize_document
from training.summary_labels import labelled_articles


def score(method: str) -> tuple[float, float]:
    """The share of essential facts that are stated, and of picks that state a new one or are useful."""
    recalls, precisions = [], []
    for article in labelled_articles():
        summary = summarize_document(article.document, SummaryOptions(method))
        picks = {sentence.index for sentence in summary.sentences}
        recalls.append(article.facts_stated(picks))
        precisions.append(article.worthwhile(picks))
    return fmean(recalls), fmean(precisions)


def main() -> None:
    for method in ("learned", "lead", "cosine"):
        recall, precision = score(method)
        print(f"{method:10} {recall:.0%} of essential facts, {precision:.0%} of picks essential or useful")


if __name__ == "__main__":
    main()
