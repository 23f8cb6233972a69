"""Which of a story's headlines stands for all of them."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ringkas.text.stopwords import STOPWORDS

_WORD = re.compile(r"\w+(?:[.,']\w+)*")
# Questions, exclamations, labels and lures promise the news instead of giving it.
_WITHHOLDS = re.compile(
    r"[?!]|^(?:video|foto|potret|momen|infografi[ks]|breaking|live|link|top|fakta|kronologi|profil|sosok)\b"
    r"|^(?:melihat|menilik|mengenal|mengintip|catatan|berbagai|sederet)\b"
    r"|\b(?:ini|begini|berikut|simak|segini|cek)\b(?<!hari ini)(?<!tahun ini)"
    r"|\b(?:buka suara|bersuara|respons|soal|soroti)\b",
    re.IGNORECASE,
)
_WITHHOLDING_WEIGHT = 0.7
_BREVITY = 0.7
_OLDEST_WEIGHT = 0.8  # A first report is often overtaken.
_TOLL = re.compile(
    r"(?<![\d.,])(\d{1,3}(?:\.\d{3})?) (?:(?:orang|korban|warga|penumpang|jiwa) )?(?:tewas|meninggal)\b"
    r"|\b(?:tewaskan|(?:tewas|meninggal)\b[^\n,;:]{0,50}?\b(?:jadi|capai)) (\d{1,3}(?:\.\d{3})?)\b",
    re.IGNORECASE,
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_FEWEST_TOLLS = 2
_GREATEST_LEAP = 3
_LEAST_TOLL_SHARE = 0.05


def most_telling(titles: Sequence[str | None]) -> int:
    """Of headlines in order of time, the index of the plain one that says most of what the others say."""
    bags = [set(_WORD.findall((title or "").lower())) - STOPWORDS for title in titles]
    counts = Counter(word for bag in bags for word in bag)

    def merit(index: int) -> float:
        title, bag = titles[index], bags[index]
        if not title:
            return -1
        shared = (1 + sum(counts[word] - 1 for word in bag)) / math.pow(len(bag) + 3, _BREVITY)
        recency = _OLDEST_WEIGHT + (1 - _OLDEST_WEIGHT) * index / len(titles)
        return shared * recency * (_WITHHOLDING_WEIGHT if _WITHHOLDS.search(title) else 1)

    return max(_highest_toll(titles) or range(len(titles)), key=merit)


def _highest_toll(titles: Sequence[str | None]) -> list[int]:
    """Where headlines count the dead, that is the news, and a lower count has been overtaken."""
    tolls = {
        index: int((found[1] or found[2]).replace(".", ""))
        for index, title in enumerate(titles)
        if title and (found := _TOLL.search(title)) and not _YEAR.search(title)
    }
    if len(tolls) < max(_FEWEST_TOLLS, _LEAST_TOLL_SHARE * len(titles)):
        return []
    # A count that stands far above all others, like one with a year, recalls some other disaster.
    counts = sorted(tolls.values(), reverse=True)
    highest = next((one for one, below in pairwise(counts) if one <= _GREATEST_LEAP * below), None)
    return [index for index, toll in tolls.items() if toll == highest]
