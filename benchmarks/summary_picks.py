"""Summaries against model-labelled picks on current news: `python -m benchmarks.summary_picks`.

`training/summary_picks.tsv` names articles and sentences by checksum. An essential sentence states the
headline's fact, and a useful one may fill the summary. The headline's gains were tuned on these picks.
"""

import csv
from pathlib import Path
from statistics import fmean
from zlib import crc32

import training
from ringkas import summarize
from training.corpora import rows

PICKS = Path(training.__file__).with_name("summary_picks.tsv")


def checksum(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def sentence_key(sentence: str) -> str:
    """Its last 40 letters, which stay the same when cleaning adds a space or removes a dateline."""
    return checksum("".join(filter(str.isalpha, sentence))[-40:])


def score(method: str) -> tuple[float, float]:
    """The share of essential sentences that are picked, and of picks that are essential or useful."""
    articles = {checksum(row["url"]): row for row in rows("fortnight")}
    recalls, precisions = [], []
    for labels in csv.DictReader(PICKS.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        article = articles[labels["article"]]
        summary = summarize(article["text"], article["title"], method)
        picked = {sentence_key(sentence.text) for sentence in summary.sentences}
        essential = set(labels["essential"].split())
        recalls.append(len(picked & essential) / len(essential))
        precisions.append(len(picked & essential.union(labels["useful"].split())) / len(picked))
    return fmean(recalls), fmean(precisions)


def main() -> None:
    for method in ("learned", "lead", "cosine"):
        recall, precision = score(method)
        print(
            f"{method:10} {recall:.0%} of essential sentences, {precision:.0%} of picks essential or useful"
        )


if __name__ == "__main__":
    main()
