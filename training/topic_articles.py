"""The articles that the shipped topic model learns from."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ringkas.errors import InputError
from ringkas.topics.examples import Example, make_example
from ringkas.topics.options import OTHER
from training.corpora import rows
from training.news_labels import LabelledItem, Row, labelled_items, may_train_on, text_of

FILES = ("fortnight", "feed_items", "topics_train", "topics_train_damaged", "articles_unlabelled")

# Feed items have no section, but their links name it.
SECTION_LINKS = {
    "ekonomi": r"//(finance|ekonomi|money)\.|\.com/(ekonomi|market|bisnis)/",
    "hukum": r"cnnindonesia\.com/nasional/\d+-12-",  # the number is the subsection's
    "politik": r"cnnindonesia\.com/nasional/\d+-32-",
    "hiburan": r"//hot\.detik|\.com/(seleb|musik)/",
    "internasional": r"\.com/internasional/",
    "olahraga": r"//bola\.|\.com/(superskor|sport)/",
    "edukasi": r"\.com/(pendidikan|edu)/",
    "kesehatan": r"\.com/kesehatan/",
    "otomotif": r"//otomotif\.|\.com/otomotif/",
    "teknologi": r"//tekno\.|\.com/techno/",
}


@dataclass(frozen=True, slots=True)
class Article:
    example: Example
    """Its label is the main topic, or else the section's topic, or else `lainnya`. Its group is the crawl."""
    item: LabelledItem | None
    section_topic: str | None
    day: str | None
    """The day of publication, in the files that cover whole days."""


def training_articles() -> Iterator[Article]:
    """Every article that may be trained on, labelled or not, once."""
    items = {(item.file, item.row): item for item in labelled_items("train")}
    seen = {item.title for item in items.values()}
    days = {row["title"]: row["published_at"][:10] for row in rows("fortnight")}
    for name in FILES:
        for index, row in enumerate(rows(name)):
            item = items.get((name, index))
            # The copies of fortnight's articles in later files have a section's topic.
            if not item and (name == "fortnight" or row["title"] in seen or not may_train_on(row)):
                continue
            seen.add(row["title"])
            section_topic = _section_topic(row)
            label = item.topics[0] if item else section_topic or OTHER
            crawl = f"{row.get('origin', name)} {row.get('portal') or row['source']}"
            with suppress(InputError):  # nothing is left of a few after cleaning
                example = make_example(label, text_of(row), row["title"], crawl)
                day = row.get("pubDate", "")[:16] or days.get(row["title"])
                yield Article(example, item, section_topic, day)


def _section_topic(row: Row) -> str | None:
    by_link = (topic for topic, link in SECTION_LINKS.items() if re.search(link, row.get("link", "")))
    return row.get("topic") or next(by_link, None)
