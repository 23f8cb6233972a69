"""Words and names that are in many more headlines than they were."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ringkas.text.stopwords import STOPWORDS

_PIECE = re.compile(r"\w+(?:[-.,']\w+)*|[^\w\s]")
_LONGEST_PHRASE = 3
_FEWEST_HEADLINES = 3
_LEAST_RISE = 3
_CONSIDERED = 300
_OVERLAP = 0.5
# These rise by the calendar alone.
_CALENDAR = frozenset(
    """
    senin selasa rabu kamis jumat sabtu minggu januari februari maret april mei juni juli agustus september
    oktober november desember hari besok kemarin pagi siang sore malam pekan
    """.split()  # noqa: SIM905
)
_SKIPPED = STOPWORDS | _CALENDAR


@dataclass(frozen=True, slots=True)
class RisingTerm:
    term: str
    articles: int  # headlines that have it now
    expected: float  # how many would, at its share of the earlier headlines


def find_rising(now: Sequence[str], before: Sequence[str], limit: int = 10) -> list[RisingTerm]:
    """The most surprising first. Of terms that mostly share their headlines, one stands for all."""
    if not before:
        return []
    headlines: defaultdict[str, set[int]] = defaultdict(set)
    for index, title in enumerate(now):
        for phrase in _phrases(title.lower()):
            headlines[phrase].add(index)
    frequent = {phrase for phrase, found in headlines.items() if len(found) >= _FEWEST_HEADLINES}
    earlier = Counter(phrase for title in before for phrase in frequent.intersection(_phrases(title.lower())))
    scale = len(now) / len(before)

    surprise = {}
    for phrase in frequent:
        count, expected = len(headlines[phrase]), (earlier[phrase] + 1) * scale
        if count >= _LEAST_RISE * expected:
            # Poisson log-likelihood ratio. A phrase says more than its words, so it may be somewhat rarer.
            surprise[phrase] = (count * math.log(count / expected) - count + expected) * (
                1 + phrase.count(" ") / 2
            )

    rising: list[RisingTerm] = []
    covered: set[int] = set()
    for phrase in sorted(surprise, key=lambda phrase: (-surprise[phrase], phrase))[:_CONSIDERED]:
        found = headlines[phrase]
        if len(rising) < limit and len(found & covered) < _OVERLAP * len(found):
            covered |= found
            written = _as_written(phrase, (now[index] for index in sorted(found)))
            rising.append(RisingTerm(written, len(found), round(earlier[phrase] * scale, 1)))
    return rising


def _phrases(title: str) -> Iterator[str]:
    """Runs of up to three words with no stop word or punctuation between them."""
    run: list[str] = []
    for piece in _PIECE.findall(title):
        if piece in _SKIPPED or not piece[0].isalpha() or len(piece) < 2:
            run = []
            continue
        run = [piece, *(f"{phrase} {piece}" for phrase in run[: _LONGEST_PHRASE - 1])]
        yield from run


def _as_written(phrase: str, titles: Iterable[str]) -> str:
    pattern = re.compile(rf"\b{re.escape(phrase)}\b", re.IGNORECASE)
    spellings = Counter(found[0] for title in titles if (found := pattern.search(title)))
    return max(spellings, key=spellings.__getitem__, default=phrase)
