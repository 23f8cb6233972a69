"""Loads `news_labels.tsv`: news items model-labelled by topic, tone and subject.

The file holds no article text. `news_labels.md` gives its format, the definitions and the test split.
"""

import csv
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from training.corpora import rows

Row = dict[str, Any]

TONES = {"+": "positif", "0": "netral", "-": "negatif"}
_TEST_FEED_DATE = "15 Aug 2026"
# 18 and 19 June 2025, in each spelling that the data files use.
_TEST_ARTICLE_DATE = re.compile(r"2025-06-1[89]|\b1[89][ /](?:Juni?|06)[ /]2025|Juni? 1[89], 2025")
_ANTARA_CREDIT = re.compile(r"\bANTARA\b|(?i:antaranews|[(/]antara[/)]|sumber ?: ?antara\b)")


class Subject(NamedTuple):
    name: str
    tone: str


@dataclass(frozen=True, slots=True)
class LabelledItem:
    file: str
    row: int
    title: str
    text: str
    """The whole article, or a feed item's teaser."""
    topics: tuple[str, ...]
    """The main topic, then a second if a reader could as well choose it."""
    tones: tuple[str, ...]
    """Likewise. Empty for an item labelled by topic only."""
    subjects: tuple[Subject, ...]


def labelled_items(part: Literal["train", "test"]) -> list[LabelledItem]:
    """The labelled items of one part. Training items are limited to those that `may_train_on` allows."""
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        lines = [line for line in csv.DictReader(file, delimiter="\t", restval="") if line["part"] == part]
    data = {name: rows(name) for name in {line["file"] for line in lines}}
    pairs = ((line, data[line["file"]][int(line["row"])]) for line in lines)
    return [_item(line, row) for line, row in pairs if part == "test" or may_train_on(row)]


def text_of(row: Row) -> str:
    return row.get("text") or row.get("teaser") or ""


def may_train_on(row: Row) -> bool:
    """Whether a row of any news data file is neither Antara's nor from a test day."""
    return not (is_antara(row.get("portal") or row["source"], text_of(row)) or is_held_out(row))


def is_antara(portal: str, text: str) -> bool:
    """Antara's terms forbid crawling it for AI, so other portals' credited reprints count too."""
    return "antara" in portal.lower() or bool(_ANTARA_CREDIT.search(text))


def is_held_out(row: Row) -> bool:
    """Whether the row is from a test day, or shares its headline with an item that is."""
    return _is_test_day(row) or row["title"].casefold() in _held_out_titles()


def _is_test_day(row: Row) -> bool:
    date = row.get("pubDate") or row.get("published_at") or row.get("published") or ""
    return _TEST_FEED_DATE in date or bool(_TEST_ARTICLE_DATE.search(date))


@cache
def _held_out_titles() -> set[str]:
    return {row["title"].casefold() for row in rows("feed_items") + rows("fortnight") if _is_test_day(row)}


def _item(line: dict[str, str], row: Row) -> LabelledItem:
    title, text = row["title"], text_of(row)
    spans = (subject.split(":") for subject in line["subjects"].split())
    names = ((f"{title}\n{text}"[int(start) : int(end)], tone) for tone, start, end in spans)
    return LabelledItem(
        file=line["file"],
        row=int(line["row"]),
        title=title,
        text=text,
        topics=tuple(line["topics"].split()),
        tones=tuple(TONES[tone] for tone in line["tones"].split()),
        subjects=tuple(Subject(" ".join(name.split()), TONES[tone]) for name, tone in names),
    )
