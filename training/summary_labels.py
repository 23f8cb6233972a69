"""The model-labelled sentences in `summary_picks.tsv`, which names articles and sentences by checksum.

essential  The facts that the headline gives or promises. Sentences that say the same are joined by `/`.
useful     Sentences that may fill the summary, joined likewise.
needs      `A<B`: A misleads or puzzles a reader who has not seen B.
junk       Teasers, captions, links and notices.

The first 605 articles have only the first two. The last two mark likely picks, not every sentence.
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
    useful: list[list[int]]
    needs: list[list[int]]
    junk: set[int]

    def facts_stated(self, picks: Collection[int]) -> float:
        return _count_stated(self.facts, picks) / len(self.facts)

    def worthwhile(self, picks: Collection[int]) -> float:
        """The share of picks that add a fact or something useful."""
        return min(_count_stated(self.facts + self.useful, picks) / len(picks), 1)

    def repeats(self, picks: Collection[int]) -> bool:
        return any(sum(index in picks for index in group) > 1 for group in self.facts + self.useful)

    def lacks_context(self, picks: Collection[int]) -> bool:
        return any(index in picks and needed not in picks for index, needed in self.needs)


def _count_stated(groups: list[list[int]], picks: Collection[int]) -> int:
    return sum(any(index in picks for index in group) for group in groups)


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
        facts, useful, needs, junk = (
            _groups(labels[column], index_of) for column in ("essential", "useful", "needs", "junk")
        )
        if facts:
            pairs = [pair for pair in needs if len(pair) == 2]
            yield Labelled(document._replace(sentences=sentences), facts, useful, pairs, set().union(*junk))


def _groups(field: str, index_of: dict[str, int]) -> list[list[int]]:
    """A sentence that cleaning has since removed or split is left out."""
    groups = (group.replace("<", "/").split("/") for group in field.split())
    found = (list(dict.fromkeys(index_of[key] for key in group if key in index_of)) for group in groups)
    return list(filter(None, found))
