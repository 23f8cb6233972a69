"""The real news on which grouping is measured, and how the labelled pairs were drawn from it.

`python -m training.story_pairs [hard]` prints the pairs for reading. Nothing here uses the matcher or the
stemmer.
"""

import csv
import random
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from ringkas.text.dates import parse_time
from training.corpora import rows

LABELS = Path(__file__).with_name("story_labels.tsv")
HARD_LABELS = Path(__file__).with_name("story_hard_labels.tsv")
Row = tuple[str, int]  # a data file, and a row of it counted from 0

_PARTS = {"tuning": (LABELS, 0, 2), "test": (LABELS, 1, 2), "hard": (HARD_LABELS, 0, 1)}
_WINDOW = timedelta(days=3)
_NAME = re.compile(r"(?=\b([A-Z][a-z]+ [A-Z][a-z]+)\b)")
_QUOTAS = {
    "teasers": {"nearest": 200, "near": 100, "lookalike": 60, "other words": 80},
    "full texts": {"nearest": 160, "near": 80, "lookalike": 50, "other words": 70},
}


@dataclass(frozen=True, slots=True)
class Item:
    row: Row
    source: str
    url: str | None
    title: str
    text: str
    published_at: datetime


@dataclass(frozen=True, slots=True)
class Pair:
    one: Row
    other: Row
    kind: str
    same: bool


def corpus(name: str) -> list[Item]:
    """`teasers` (feed items of August 2026) or `full texts` (articles of June 2025), oldest first."""
    items = []
    for file in ("feed_items",) if name == "teasers" else ("topics_train", "articles_unlabelled"):
        for number, row in enumerate(rows(file)):
            when = parse_time(row.get("pubDate") or row.get("published") or "")
            if when and (name == "teasers" or (when.year, when.month) == (2025, 6)):
                url, text = row.get("link") or row.get("url"), row.get("teaser") or row.get("text") or ""
                items.append(Item((file, number), row["portal"], url, row["title"] or "", text, when))
    return sorted(items, key=lambda item: item.published_at)


def labelled(part: str) -> list[Pair]:
    """LABELS holds the `tuning` and `test` halves, line by line in turn. The `hard` pairs are for tuning."""
    path, start, step = _PARTS[part]
    with path.open(newline="") as file:
        lines = list(csv.reader(file, delimiter="\t"))[1:]
    return [
        Pair((one, int(one_row)), (other, int(other_row)), kind, same == "1")
        for one, one_row, other, other_row, kind, same in lines[start::step]
    ]


def title_overlap(one: str, other: str) -> float:
    """The Jaccard similarity of two headlines' words."""
    words, others = (set(re.findall(r"\w+", title.lower())) for title in (one, other))
    return len(words & others) / (len(words | others) or 1)


class _Partners:
    """Each method offers the articles that could be paired with one. All stay within three days of it."""

    def __init__(self, items: Sequence[Item]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        self.items = items
        grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4))
        self.openings = grams.fit_transform(f"{item.title} {item.text[:300]}" for item in items)
        self.headlines = grams.fit_transform(item.title for item in items)
        self.names = [sorted(set(_NAME.findall(item.text[:300]))) for item in items]
        self.naming = defaultdict(list)
        for index, names in enumerate(self.names):
            for name in names:
                self.naming[name].append(index)

    def nearest(self, at: int) -> list[int]:
        return [
            n for n in self._like(at, self.openings, 0.2) if self.items[n].source != self.items[at].source
        ][:1]

    def near(self, at: int) -> list[int]:
        return self._like(at, self.openings, 0.2)[1:10]

    def lookalike(self, at: int) -> list[int]:
        return [
            n for n in self._like(at, self.headlines, 0.5) if self.items[n].source == self.items[at].source
        ]

    def other_words(self, at: int) -> list[int]:
        naming = {n for name in self.names[at] if len(self.naming[name]) <= 8 for n in self.naming[name]}
        title = self.items[at].title
        return [
            n
            for n in sorted(naming)
            if self._close(at, n) and title_overlap(title, self.items[n].title) < 0.2
        ]

    def doubtful(self, at: int, other: int) -> bool:
        """Whether the wording is neither so alike nor so unlike as to settle the matter."""
        return 0.2 <= float(self.openings[at].multiply(self.openings[other]).sum()) <= 0.55

    def _like(self, at, vectors, least: float) -> list[int]:
        scores = (vectors @ vectors[at].T).toarray().ravel()
        found = [int(n) for n in (scores >= least).nonzero()[0] if self._close(at, n)]
        return sorted(found, key=lambda n: -scores[n])

    def _close(self, at: int, other: int) -> bool:
        return at != other and abs(self.items[at].published_at - self.items[other].published_at) <= _WINDOW


def draw(seed: int, barred: Container[Row] = (), hard: bool = False) -> Iterator[tuple[Item, Item, str]]:
    """Random articles, each with a random one of the partners that its kind of pair offers."""
    chance = random.Random(seed)
    for name, quotas in _QUOTAS.items():
        items = [item for item in corpus(name) if item.row not in barred]
        partners = _Partners(items)
        anchors = iter(chance.sample(range(len(items)), len(items)))
        drawn: dict[tuple[int, int], str] = {}
        for kind, quota in quotas.items():
            offer: Callable[[int], list[int]] = getattr(partners, kind.replace(" ", "_"))
            goal = len(drawn) + quota
            while len(drawn) < goal:
                if offered := offer(at := next(anchors)):
                    partner = chance.choice(offered)
                    if not hard or partners.doubtful(at, partner):
                        drawn.setdefault((min(at, partner), max(at, partner)), kind)
        for one, other in chance.sample(list(drawn), len(drawn)):
            yield items[one], items[other], drawn[one, other]


def draw_hard() -> Iterator[tuple[Item, Item, str]]:
    """More pairs to tune on, none of which has an article of the test half."""
    held_out = {row for pair in labelled("test") for row in (pair.one, pair.other)}
    known = {frozenset((pair.one, pair.other)) for pair in labelled("tuning")}
    for one, other, kind in draw(7, held_out, hard=True):
        if {one.row, other.row} not in known:
            yield one, other, kind


if __name__ == "__main__":
    for *pair, kind in draw_hard() if sys.argv[1:] == ["hard"] else draw(6):
        print(kind)
        for item in pair:
            print(*item.row, f"{item.published_at:%d %b %H:%M}", item.title, "|", *item.text[:300].split())
