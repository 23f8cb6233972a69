"""Names and phrases that are in many more headlines than they were."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ringkas.stories.cues import DAY_WORDS, SERVICE
from ringkas.text.profiles import DEFAULT
from ringkas.text.stopwords import STOPWORDS
from ringkas.text.words import vocabulary

_PIECE = re.compile(r"\w+(?:[.,']\w+)*|[^\w\s]")
_LONGEST_HEADLINE = 300
_LONGEST_NAME = 4  # words
_FEWEST_HEADLINES = 5
_LEAST_RISE = 3
_CONSIDERED = 300
_LEAST_SURPRISE = 8
_MOST_SCATTERED = 0.7  # stories per headline; above this, a phrase is a common wording and no subject
_NAME_WEIGHT = 2
# Words of time rise by the calendar alone. Headlines drop a verb's prefix, so those verbs have to be listed.
_TIMES = "kemarin pagi siang sore malam pekan"
_VERBS = """
    benarkah pengamat pakar hadiri periksa ungkap sebut soroti minta dorong tegaskan targetkan dukung
    apresiasi puji desak klaim tolak beri bantah bakal siap jelang usai lawan vs gelar pastikan resmi
    cabut sita tahan
"""
_SKIPPED = STOPWORDS.union(DAY_WORDS, _TIMES.split(), _VERBS.split(), ["ri"])
_VERB_FORM = re.compile(r"^(?:di|me|ter|ber)|^(?!pe|ke).*(?:kan|i)$")


@dataclass(frozen=True, slots=True)
class RisingTerm:
    term: str
    articles: int  # headlines that have it now
    expected: float  # how many would, at its share of the earlier headlines
    query: str = ""  # the search that finds those articles in the same period


def find_rising(
    now: Sequence[str],
    before: Sequence[str],
    limit: int = 10,
    stories: Sequence[int] = (),
    names: Iterable[str] = (),
) -> list[RisingTerm]:
    """The most surprising first. Of terms that mostly share their headlines, one stands for all.

    `stories` gives the story of each headline in `now`. A single word is a term only if it is in `names`.
    """
    if not before:
        return []
    known = {" ".join(pieces) for pieces in map(_pieces, names) if _can_be_name(pieces)}
    headlines: defaultdict[str, set[int]] = defaultdict(set)
    for index, title in enumerate(now):
        pieces = _pieces(title)
        if not SERVICE.search(f" {' '.join(pieces)} "):  # A portal's batch of lyrics is no news.
            for term in _terms(pieces, known):
                headlines[term].add(index)
    frequent = {
        term
        for term, found in headlines.items()
        if len(found) >= _FEWEST_HEADLINES
        and (term in known or not stories or not _scattered([stories[index] for index in found]))
    }
    earlier_text = "\n".join(f" {' '.join(_pieces(title))} " for title in before)
    earlier = {term: earlier_text.count(f" {term} ") for term in frequent}
    scale = len(now) / len(before)
    expected = {term: (earlier[term] + 1) * scale for term in frequent}

    def merit(term: str) -> float:
        """Names and longer phrases say more, so they may be somewhat rarer and still come first."""
        weight = (1 + term.count(" ") / 2) * (_NAME_WEIGHT if term in known else 1)
        return _surprise(len(headlines[term]), expected[term]) * weight

    rising: list[RisingTerm] = []
    covered: set[int] = set()
    for term in sorted(frequent, key=lambda term: (-merit(term), term))[:_CONSIDERED]:
        found = headlines[term]
        # Most of its headlines must be new to the list, and enough to be a rise by themselves.
        own = len(found - covered)
        if len(rising) < limit and 2 * own > len(found) and _surprise(own, expected[term]) >= _LEAST_SURPRISE:
            covered |= found
            written = _as_written(term, (now[index] for index in sorted(found)))
            rising.append(RisingTerm(written, len(found), round(earlier[term] * scale, 1)))
    return rising


def _scattered(stories: Sequence[int]) -> bool:
    return len(set(stories)) > _MOST_SCATTERED * len(stories)


def _surprise(count: int, expected: float) -> float:
    """The Poisson log-likelihood ratio, or 0 for a slight rise."""
    if count < max(_LEAST_RISE * expected, _FEWEST_HEADLINES):
        return 0
    return count * math.log(count / expected) - count + expected


def _terms(pieces: Sequence[str], names: Container[str]) -> Iterator[str]:
    """Each whole name, and between the names each run of two or three nouns or adjectives."""
    run: list[str] = []
    at = 0
    while at < len(pieces):
        ends = range(min(at + _LONGEST_NAME, len(pieces)), at, -1)
        if end := next((end for end in ends if " ".join(pieces[at:end]) in names), None):
            yield " ".join(pieces[at:end])
            run = []
        else:
            run = [*run[-2:], pieces[at]] if _fits_a_phrase(pieces[at]) else []
            yield from (" ".join(run[start:]) for start in range(len(run) - 1))
        at = end or at + 1


def _can_be_name(pieces: Sequence[str]) -> bool:
    """The name finder sometimes takes in the verb that follows a name in a headline."""
    return bool(pieces) and pieces[-1] not in _SKIPPED and all(piece[0].isalnum() for piece in pieces)


@lru_cache(maxsize=20_000)
def _fits_a_phrase(piece: str) -> bool:
    if piece in _SKIPPED or not piece[0].isalpha() or len(piece) < 2:
        return False
    inflected = any(word.stem != word.token for word in vocabulary(DEFAULT).read(piece))
    return not (inflected and _VERB_FORM.search(piece))


def _pieces(title: str) -> list[str]:
    return _PIECE.findall(title[:_LONGEST_HEADLINE].lower())


def _as_written(term: str, titles: Iterable[str]) -> str:
    pattern = re.compile(rf"\b{re.escape(term)}\b", re.IGNORECASE)
    spellings = Counter(found[0] for title in titles if (found := pattern.search(title)))
    return max(spellings, key=spellings.__getitem__, default=term)
