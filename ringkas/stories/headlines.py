"""Which of a story's headlines stands for all of them."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from ringkas.text.stopwords import STOPWORDS

_WORD = re.compile(r"\w+(?:[.,']\w+)*")
# Questions, exclamations, labels and lures promise the news instead of giving it.
_WITHHOLDS = re.compile(
    r"[?!]|^(?:video|foto|potret|momen|infografi[ks]|breaking|live|link|top|fakta|kronologi|profil|sosok)\b"
    r"|\b(?:ini|begini|berikut|simak|segini|cek)\b(?<!hari ini)(?<!tahun ini)"
    r"|\b(?:buka suara|bersuara|respons|soal)\b",
    re.IGNORECASE,
)
_WITHHOLDING_WEIGHT = 0.7
_BREVITY = 0.7
_OLDEST_WEIGHT = 0.8  # A first report is often overtaken.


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

    return max(range(len(titles)), key=merit)
