"""The labelled texts that the shipped tone model learns from."""

import csv
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ringkas.text.document import Document, preprocess
from ringkas.tone.labels import TONES
from ringkas.tone.model import Floats
from training.corpora import rows
from training.news_labels import TONES as TONE_OF_SIGN
from training.news_labels import labelled_items, may_train_on

FOLDS = 4
SECOND_TONE_SHARE = 0.4


class Example(NamedTuple):
    origin: str  # news, headlines or companies
    document: Document
    tones: tuple[str, ...]
    """The main tone, then a second if a reader could as well choose it."""
    fold: int
    subject: str | None = None

    @property
    def target(self) -> Floats:
        shares = dict(zip(self.tones, (1 - SECOND_TONE_SHARE, SECOND_TONE_SHARE), strict=False))
        return np.array([shares.get(tone, 0) for tone in TONES]) / sum(shares.values())


def training_examples() -> list[Example]:
    return [*_news(), *_market_headlines(), *_company_articles()]


def _news() -> list[Example]:
    examples = []
    for item in (item for item in labelled_items("train") if item.tones):
        whole = Example("news", preprocess(item.text, item.title), item.tones, _fold(item.title))
        examples += [whole, *(whole._replace(tones=(tone,), subject=name) for name, tone in item.subjects)]
    return examples


def _market_headlines() -> list[Example]:
    """They are in order of time, so each fold is a period, as the test file is."""
    found = rows("tone_headlines_train")
    return [
        Example("headlines", preprocess("", row["title"]), (row["tone"],), n * FOLDS // len(found))
        for n, row in enumerate(found)
    ]


def _company_articles() -> list[Example]:
    """Whole articles, passing mentions included. All those of one company are in one fold."""
    with Path(__file__).with_name("company_labels.tsv").open(encoding="utf-8") as file:
        lines = list(csv.DictReader(file, delimiter="\t"))
    data = {name: rows(name) for name in {line["file"] for line in lines}}
    return [
        Example(
            "companies",
            preprocess(row["text"], row["title"]),
            tuple(TONE_OF_SIGN[sign] for sign in line["tones"].split()),
            _fold(line["subject"]),
            line["subject"],
        )
        for line in lines
        if may_train_on(row := data[line["file"]][int(line["row"])])
    ]


def _fold(name: str) -> int:
    return zlib.crc32(name.encode()) % FOLDS
