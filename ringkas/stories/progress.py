"""Which reports of a story are out of date: previews, half-time scores and early death tolls.

This goes by what headlines say rather than by their times, because some portals give only a date.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ringkas.stories.cues import MATCH_WORDS, MONTHS
from ringkas.text.profiles import DEFAULT
from ringkas.text.words import vocabulary

Score = tuple[int, int]  # the lower number first

_PREVIEW = re.compile(
    r"\b(?:prediksi|jadwal|jelang|menjelang|susunan pemain|line[- ]?up|live streaming|link|siaran langsung"
    r"|head to head|h2h|nanti malam|besok|akan|bakal|segera|babak (?:pertama|1|i)|skor sementara|turun minum"
    r"|sedang berlangsung|tertinggal \d)\b",
    re.IGNORECASE,
)
_UNITS = "|".join([*MONTHS, "hari", "jam", "minggu", "bulan", "tahun", "persen", "juta", "meter", "kali"])
_SCORE = re.compile(rf"(?<![\w.,/-])(1?\d) ?[-–] ?(1?\d)(?![\w/%-]|[.,]\d| (?:{_UNITS})\b)", re.IGNORECASE)
_MATCH = re.compile(rf"\b(?:{'|'.join(sorted(MATCH_WORDS))}|hasil|skor|laga)\b", re.IGNORECASE)
_TOLL = re.compile(
    r"(?<![\d.,])(\d{1,3}(?:\.\d{3})?) (?:(?:orang|korban|warga|penumpang|jiwa) )?(?:tewas|meninggal)\b"
    r"|\b(?:(?:mene|te)waskan|(?:tewas|meninggal)\b[^\n,;:]{0,50}?\b(?:jadi|capai)) (\d{1,3}(?:\.\d{3})?)\b",
    re.IGNORECASE,
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_NEGATIONS = frozenset({"tak", "tidak", "belum", "bukan"})
_FEWEST_TOLLS = 2
_GREATEST_LEAP = 3
_LEAST_SHARE = 0.05  # of the headlines must give a score or a toll for it to be the story's news


def previews(titles: Sequence[str]) -> set[int]:
    """Of headlines in order of time, those written before an outcome that a later one may report."""
    early = {index for index, title in enumerate(titles) if _PREVIEW.search(title)}
    last_report = max(set(range(len(titles))) - early, default=-1)
    return {index for index in early if index < last_report}


def with_latest_figure(titles: Sequence[str]) -> list[int]:
    """The headlines that give the final score or the highest toll. Empty if the story has neither."""
    return _with_highest_toll(titles) or _with_final_score(titles)


def is_outdated(text: str, headline: str) -> bool:
    """Whether a text gives only another score than the story's headline does, or a lower toll."""
    if (final := _scores(headline)) and (scores := _scores(text)) and final[0] not in scores:
        return True
    return 0 < _toll(text) < _toll(headline)


def denied_stems(text: str) -> set[str]:
    """The stems of the words that follow a negation: `cabut` in `izin tak dicabut`."""
    words = vocabulary(DEFAULT).read(text)
    return {word.stem for before, word in pairwise(words) if before.token in _NEGATIONS and word.stem}


def _scores(text: str) -> list[Score]:
    return [(min(pair), max(pair)) for found in _SCORE.findall(text) for pair in [list(map(int, found))]]


def _toll(text: str) -> int:
    found = _TOLL.search(text)
    return int((found[1] or found[2]).replace(".", "")) if found else 0


def _with_final_score(titles: Sequence[str]) -> list[int]:
    """The final score is the one that most headlines give; of equals, the one with more goals."""
    scores = {
        index: found[0]
        for index, title in enumerate(titles)
        if (found := _scores(title)) and not _PREVIEW.search(title)
    }
    if len(scores) < _LEAST_SHARE * len(titles) or not any(map(_MATCH.search, titles)):
        return []
    counts = Counter(scores.values())
    final = max(counts, key=lambda score: (counts[score], sum(score)))
    return [index for index, score in scores.items() if score == final]


def _with_highest_toll(titles: Sequence[str]) -> list[int]:
    # A toll with a year, or one far above all others, is that of an earlier disaster.
    tolls = {
        index: toll
        for index, title in enumerate(titles)
        if (toll := _toll(title)) and not _YEAR.search(title)
    }
    if len(tolls) < max(_FEWEST_TOLLS, _LEAST_SHARE * len(titles)):
        return []
    counts = sorted(tolls.values(), reverse=True)
    highest = next((one for one, below in pairwise(counts) if one <= _GREATEST_LEAP * below), None)
    return [index for index, toll in tolls.items() if toll == highest]
