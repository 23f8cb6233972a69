"""Summary quality and CPU time, ours beside lead and sumy's LexRank: `python -m benchmarks.summaries`."""

import re
import time
from collections.abc import Callable, Sequence
from functools import cache
from statistics import fmean
from typing import Any

from ringkas import summarize
from ringkas.evaluation.summaries import score_summary
from ringkas.evaluation.summary_comparison import MethodScores, compare
from ringkas.summaries.options import METHODS, SummaryOptions
from ringkas.summaries.summarizer import summarize_document
from ringkas.text.document import Document, preprocess
from ringkas.text.stopwords import STOPWORDS
from training.corpora import rows

Row = dict[str, Any]
System = Callable[[Row], str]


def ours(
    method: str = "learned", *, titled: bool = True, raw: bool = False, words: int | None = None
) -> System:
    """With `raw`, the article is one string with no paragraph breaks, which Ringkas splits itself."""
    return lambda row: (
        summarize(
            " ".join(row["sentences"]) if raw else row["sentences"],
            row["title"] if titled else None,
            method,
            words=words,
        ).text
    )


def first_three(row: Row) -> str:
    return " ".join(row["sentences"][:3])


def lexrank() -> System:
    """With PySastrawi's stems, cached, and our stop list."""
    from Sastrawi.Stemmer.StemmerFactory import StemmerFactory  # type: ignore[import-untyped]
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence  # type: ignore[import-untyped]
    from sumy.summarizers.lex_rank import LexRankSummarizer  # type: ignore[import-untyped]

    class Words:
        to_words = re.compile(r"\w+").findall

    summarizer = LexRankSummarizer(cache(StemmerFactory().create_stemmer().stem))
    summarizer.stop_words = STOPWORDS

    def run(row: Row) -> str:
        paragraph = Paragraph([Sentence(text, Words) for text in row["sentences"]])
        return " ".join(map(str, summarizer(ObjectDocumentModel([paragraph]), 3)))

    return run


def score(systems: dict[str, System], articles: Sequence[Row]) -> dict[str, MethodScores]:
    return compare([
        {name: score_summary(system(row), (), [row["summary"]]) for name, system in systems.items()}
        for row in articles
    ])  # fmt: skip


def headline_coverage(documents: Sequence[Document], options: SummaryOptions) -> float:
    """The mean share of the headline's stems and numbers, among those in the body, that the summary has."""
    shares = []
    for document in documents:
        bags = [set(sentence.stems) for sentence in document.sentences]
        if document.title and (promised := set(document.title.stems) & set().union(*bags)):
            picks = summarize_document(document, options).sentences
            shares.append(len(promised & set().union(*(bags[pick.index] for pick in picks))) / len(promised))
    return fmean(shares)


def milliseconds(system: System, articles: Sequence[Row]) -> float:
    start = time.process_time()
    for row in articles:
        system(row)
    return 1000 * (time.process_time() - start) / len(articles)


def main() -> None:
    systems = {method: ours(method) for method in METHODS} | {
        "learned, no title": ours(titled=False),
        "learned, raw text": ours(raw=True),
        "learned, 60 words": ours(words=60),
        "learned, 60 words, no title": ours(words=60, titled=False),
        "lead, 60 words": ours("lead", words=60),
        "first three, uncleaned": first_three,
        "sumy LexRank": lexrank(),
    }
    for name in ("summaries_test", "summaries_detik"):
        articles = rows(name)
        print(f"\n{name:28} {'ROUGE-1':>10} {'ROUGE-2':>8} {'ROUGE-L':>8} {'over lead':>11} {'CPU ms':>7}")
        for system, result in score(systems, articles).items():
            one, two, longest = result.scores.values()
            gain = result.over_lead["rouge_1"].show(sign="+") if result.over_lead else ""
            print(
                f"{system:28} {one.show():>10} {100 * two.mean:8.1f} {100 * longest.mean:8.1f} {gain:>11}"
                f" {milliseconds(systems[system], articles):7.2f}"
            )
    documents = [preprocess(row["text"], row["title"]) for row in rows("fortnight")]
    print("\nHeadline coverage on fortnight")
    for method in ("learned", "lead", "cosine"):
        print(f"{method:28} {headline_coverage(documents, SummaryOptions(method)):10.3f}")


if __name__ == "__main__":
    main()
