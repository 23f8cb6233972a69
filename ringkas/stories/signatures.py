"""What is kept of a report to compare it with others: its most telling terms, weighted."""

import math
from pathlib import Path
from typing import NamedTuple

from ringkas.text.document import Document

RARITY_FILE = Path(__file__).with_name("data") / "rarity.tsv"
Terms = dict[str, int]
_LENGTH = 1000


class Signature(NamedTuple):
    terms: Terms  # heaviest first; a vector of length 1,000


def sign(document: Document) -> Signature:
    weights: dict[str, float] = {}
    for sentence in document.sentences[:2]:
        weights.update(dict.fromkeys(sentence.stems[:30], 1))
    for stem in document.title.stems[:30] if document.title else ():
        weights[stem] = 2
    scale = _LENGTH / (math.hypot(*weights.values()) or 1)
    return Signature(
        {
            term: round(weights[term] * scale)
            for term in sorted(weights, key=weights.__getitem__, reverse=True)
        }
    )


def cosine(one: Terms, other: Terms) -> float:
    return sum([one[term] * other[term] for term in one.keys() & other.keys()]) / _LENGTH**2
