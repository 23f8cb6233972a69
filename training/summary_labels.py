"""The model-labelled picks in `summary_picks.tsv`, which names articles and sentences by checksum.

An essential fact is one that the headline gives or promises; sentences that state the same one are joined
by `/`, the best first. A useful sentence may fill the summary.
"""

import csv
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from ringkas.text.document import Document, preprocess
from training.corpora import rows

PICKS = Path(__file__).with_name("summary_picks.tsv")


class Labelled(NamedTuple):
    """Labels as indices into the document's sentences, all of which have words."""

    document: Document
    facts: list[list[int]]
    useful: set[int]

    def facts_stated(self, picks: Collection[int]) -> float:
        return sum(any(index in picks for index in fact) for fact in self.facts) / len(self.facts)

    def worthwhile(self, picks: Collection[int]) -> float:
        """The share of picks that are useful, or the only one to state their fact."""
        stated = self.facts_stated(picks) * len(self.facts)
        return (stated + len(self.useful.intersection(picks))) / len(picks)


def checksum(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def sentence_key(sentence: str) -> str:
    """Its last 40 letters, which stay the same when cleaning adds a space or removes a dateline."""
    return checksum("".join(filter(str.isalpha, sentence))[-40:])


def labelled_articles() -> Iterator[Labelled]:
    articles = {checksum(row["url"]): row for row in rows("fortnight")}
    for labels in csv.DictReader(PICKS.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        article = articles[labels["article"]]
        document = preprocess(article["text"], article["title"])
        sentences = [sentence for sentence in document.sentences if sentence.tokens]
        index_of = {sentence_key(one.text): index for index, one in reversed(list(enumerate(sentences)))}
        facts = [
            [index_of[key] for key in fact.split("/") if key in index_of]
            for fact in labels["essential"].split()
        ]
        useful = {index_of[key] for key in labels["useful"].split() if key in index_of}
        if any(facts):
            yield Labelled(document._replace(sentences=sentences), list(filter(None, facts)), useful)
