"""Words and names that are in many more headlines than they were."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ringkas.stories.cues import DAY_WORDS, SERVICE
from ringkas.text.stopwords import STOPWORDS

_PIECE = re.compile(r"\w+(?:[-.,']\w+)*|[^\w\s]")
_LONGEST_HEADLINE = 300
_FEWEST_HEADLINES = 5
_LEAST_RISE = 3
_CONSIDERED = 300
_LEAST_SURPRISE = 8
_MOST_SCATTERED = 0.7  # stories per headline; above this a word is in fashion, and not in the news
# Words of time rise by the calendar alone, and those that frame a headline name no subject.
_TIMES = "kemarin pagi siang sore malam pekan"
_FRAMES = "benarkah pengamat pakar hadiri periksa ungkap sebut soroti minta dorong tegaskan targetkan"
_SKIPPED = STOPWORDS.union(DAY_WORDS, _TIMES.split(), _FRAMES.split())


@dataclass(frozen=True, slots=True)
class RisingTerm:
    term: str
    articles: int  # headlines that have it now
    expected: float  # how many would, at its share of the earlier headlines


def find_rising(
    now: Sequence[str], before: Sequence[str], limit: int = 10, stories: Sequence[int] = ()
) -> list[RisingTerm]:
    """The most surprising first. Of terms that mostly share their headlines, one stands for all.

    `stories` gives the story of each headline in `now`, where that is known.
    """
    if not before:
        return []
    headlines: defaultdict[str, set[int]] = defaultdict(set)
    for index, title in enumerate(now):
        pieces = _pieces(title)
        if not SERVICE.search(f" {' '.join(pieces)} "):  # A portal's batch of lyrics is no news.
            for phrase in _phrases(pieces):
                headlines[phrase].add(index)
    frequent = {
        phrase
        for phrase, found in headlines.items()
        if len(found) >= _FEWEST_HEADLINES
        and not (stories and _scattered([stories[index] for index in found]))
    }
    earlier = Counter(
        phrase for title in before for phrase in frequent.intersection(_phrases(_pieces(title)))
    )
    scale = len(now) / len(before)

    expected = {phrase: (earlier[phrase] + 1) * scale for phrase in frequent}
    # A phrase says more than its words, so it may be somewhat rarer and still come first.
    surprise = {
        phrase: _surprise(len(headlines[phrase]), expected[phrase]) * (1 + phrase.count(" ") / 2)
        for phrase in frequent
    }

    rising: list[RisingTerm] = []
    covered: set[int] = set()
    for phrase in sorted(surprise, key=lambda phrase: (-surprise[phrase], phrase))[:_CONSIDERED]:
        found = headlines[phrase]
        # What the terms above it do not explain must be most of it, and a rise in itself.
        own = len(found - covered)
        if (
            len(rising) < limit
            and 2 * own > len(found)
            and _surprise(own, expected[phrase]) >= _LEAST_SURPRISE
        ):
            covered |= found
            written = _as_written(phrase, (now[index] for index in sorted(found)))
            rising.append(RisingTerm(written, len(found), round(earlier[phrase] * scale, 1)))
    return rising


def _scattered(stories: Sequence[int]) -> bool:
    return len(set(stories)) > _MOST_SCATTERED * len(stories)


def _surprise(count: int, expected: float) -> float:
    """The Poisson log-likelihood ratio, or 0 for a slight rise."""
    if count < max(_LEAST_RISE * expected, _FEWEST_HEADLINES):
        return 0
    return count * math.log(count / expected) - count + expected


def _phrases(pieces: Iterable[str]) -> Iterator[str]:
    """Runs of up to three words with no stop word, number or punctuation between them."""
    last = pair = ""
    for piece in pieces:
        if piece in _SKIPPED or not piece[0].isalpha() or len(piece) < 2:
            last = pair = ""
            continue
        yield piece
        if pair:
            yield f"{pair} {piece}"
        if last:
            yield (pair := f"{last} {piece}")
        last = piece


def _pieces(title: str) -> list[str]:
    return _PIECE.findall(title[:_LONGEST_HEADLINE].lower())


def _as_written(phrase: str, titles: Iterable[str]) -> str:
    pattern = re.compile(rf"\b{re.escape(phrase)}\b", re.IGNORECASE)
    spellings = Counter(found[0] for title in titles if (found := pattern.search(title)))
    return max(spellings, key=spellings.__getitem__, default=phrase)
