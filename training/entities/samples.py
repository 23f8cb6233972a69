"""Sentences with their names marked: the public sets, and the model-labelled ones."""

import csv
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from ringkas.entities.regions import abroad
from training.corpora import rows

Span = tuple[int, int, str]

_DEFINITION = re.compile(r"(.+?) \((?!Persero)([^()]+)\)")


class Sample(NamedTuple):
    text: str
    names: list[Span]
    is_headline: bool = False
    article: dict[str, Any] | None = None


def article_key(row: dict[str, Any]) -> str:
    return f"{crc32(row['url'].encode()):08x}"


@cache
def fortnight() -> dict[str, dict[str, Any]]:
    return {article_key(row): row for row in rows("fortnight")}


@cache
def articles() -> dict[str, dict[str, Any]]:
    """Every article and feed item that has an address, by its key."""
    return {article_key(row): row for row in _addressed() if row["url"]} | fortnight()


def _addressed() -> list[dict[str, Any]]:
    items = [
        {"url": row["link"], "title": row["title"], "text": row["teaser"] or ""} for row in rows("feed_items")
    ]
    return [*rows("topics_train"), *rows("articles_unlabelled"), *items]


def held_out_urls() -> set[str]:
    """The eighth of `fortnight` that the test samples come from. Nothing is learned from these articles."""
    return {row["url"] for key, row in fortnight().items() if int(key, 16) % 8 == 0}


def labels(name: str) -> list[dict[str, str]]:
    with Path(__file__).with_name(f"{name}_labels.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def model_labelled(part: str) -> list[Sample]:
    """`train`, `dev` or `test`."""
    samples = []
    for row in labels("entity"):
        if row["part"] == part:
            article = fortnight().get(row["article"]) or articles()[row["article"]]
            spans = [name.split(":") for name in row["names"].split()]
            text = article[row["field"]][int(row["start"]) : int(row["end"])].replace("\xa0", " ")
            names = [(int(start), int(end), kind) for start, end, kind in spans]
            samples.append(Sample(text, names, row["field"] == "title", article))
    return samples


def news(damaged: bool = False) -> list[dict[str, Any]]:
    """The articles and feed items that training may read."""
    if damaged:
        return rows("topics_train_damaged")
    held_out = held_out_urls()
    return [row for row in _addressed() if row["url"] not in held_out]


def public(name: str) -> list[Sample]:
    return [Sample(row["text"], [tuple(span) for span in row["entities"]]) for row in rows(name)]


def mark_countries(sample: Sample) -> Sample:
    """idner-news leaves two in five foreign places unmarked, and `Israel` and `Iran` nearly always."""
    names = list(sample.names)
    for found in _foreign_places().finditer(sample.text):
        if not any(start < found.end() and found.start() < end for start, end, _ in names):
            names.append((*found.span(), "place"))
    return sample._replace(names=sorted(names))


@cache
def _foreign_places() -> re.Pattern[str]:
    """Not as the name of a language, a currency or a competition."""
    places = "|".join(map(re.escape, sorted(abroad(), key=lambda name: (-len(name), name))))
    return re.compile(rf"(?<!ahasa )(?<!olar )(?<!Liga )(?<!Piala )\b(?:{places})\b")


def split_definitions(sample: Sample) -> Sample:
    """Mark `Komisi Pemilihan Umum (KPU)` as two names. The public sets sometimes mark it as one."""
    names = []
    for start, end, kind in sample.names:
        found = _DEFINITION.fullmatch(sample.text, start, end)
        names += [(*found.span(1), kind), (*found.span(2), kind)] if found else [(start, end, kind)]
    return sample._replace(names=names)
