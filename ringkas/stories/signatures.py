"""A report as a short vector of its most telling terms."""

import json
from collections.abc import Iterable
from functools import cache
from math import floor, hypot, log, pow
from operator import itemgetter
from pathlib import Path

from ringkas.errors import RingkasError
from ringkas.stories.cues import SPEAKER
from ringkas.text.document import Document

FREQUENCIES = Path(__file__).with_name("data") / "frequencies.json"
FORMAT = 1

# Stems with their weights, heaviest first: a vector of this length, in whole numbers since it is stored.
Terms = dict[str, int]
LENGTH = 1000

MOST_TERMS = 24
_OPENING_STEMS = 60
_HEADLINE_STEMS = 30
_HEADLINE_WEIGHT = 3
_LONGEST_STEM = 40
# Added to every stem's count of articles, so that a misspelling does not outweigh a name.
_SMOOTHING = 15
_RARITY_POWER = 0.9
_WEIGHT = itemgetter(1)


def opening_stems(document: Document) -> dict[str, int]:
    """Counts the stems of the headline and the first paragraphs, where news says what happened."""
    stems: list[str] = []
    for sentence in document.sentences:
        stems += sentence.stems
        if len(stems) >= _OPENING_STEMS:
            break
    # Skip an opening office and name: all of a speaker's news shares them, and the headline has a short form.
    if document.title and stems and (speaker := SPEAKER.match(document.sentences[0].text)):
        del stems[: len(speaker[0].split()) - speaker[0].count(" dan ")]
    headline = document.title.stems[:_HEADLINE_STEMS] if document.title else ()
    counts = dict.fromkeys(headline, _HEADLINE_WEIGHT)  # a Counter takes twice as long over so few
    for stem in stems[:_OPENING_STEMS]:
        counts[stem] = counts.get(stem, 0) + 1
    return counts


def sign(document: Document) -> Terms:
    rarity, unseen = _rarities()
    counts = opening_stems(document).items()
    return heaviest(
        [(stem, n * rarity.get(stem, unseen)) for stem, n in counts if len(stem) <= _LONGEST_STEM]
    )


def heaviest(weights: Iterable[tuple[str, float]]) -> Terms:
    kept = sorted(weights, key=_WEIGHT, reverse=True)[:MOST_TERMS]
    scale = LENGTH / (hypot(*map(_WEIGHT, kept)) or 1)
    return {term: floor(weight * scale) for term, weight in kept}


def rarest(stems: Iterable[str]) -> float:
    rarity, unseen = _rarities()
    return max([rarity.get(stem, unseen) for stem in stems])


@cache
def _rarities() -> tuple[dict[str, float], float]:
    data = json.loads(FREQUENCIES.read_bytes())
    if data["format"] != FORMAT:
        raise RingkasError(f"{FREQUENCIES} is from another version of Ringkas; install it again")

    def rarity(count: int) -> float:
        return pow(log(data["articles"] / (count + _SMOOTHING)), _RARITY_POWER)

    known: dict[str, float] = {}
    for count, stems in data["stems"].items():
        known |= dict.fromkeys(stems.split(), rarity(int(count)))
    return known, rarity(0)
