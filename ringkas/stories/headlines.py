"""Which of a story's headlines stands for all of them."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from ringkas.text.stopwords import STOPWORDS

_WORD = re.compile(r"\w+(?:[.,']\w+)*")
# Questions, exclamations, labels and lures promise the news instead of giving it.
_WITHHOLDS = re.compile(
    r"[?!]|^(?:video|foto|potret|momen|infografi[ks]|breaking|live|link|top \d|\d+ fakta|fakta|kronologi|profil)\b"
    r"|\b(?:ini|begini|berikut|simak|segini|cek)\b(?<!hari ini)(?<!tahun ini)|\b(?:buka suara|respons|soal)\b",
    re.IGNORECASE,
)
_WITHHOLDING_WEIGHT = 0.7


def most_telling(titles: Sequence[str | None]) -> int:
    """The index of the plain headline that says most of what the others say, and least else."""
    bags = [set(_WORD.findall((title or "").lower())) - STOPWORDS for title in titles]
    counts = Counter(word for bag in bags for word in bag)

    def merit(index: int) -> float:
        title, bag = titles[index], bags[index]
        if not title:
            return -1
        shared = (1 + sum(counts[word] - 1 for word in bag)) / math.sqrt(len(bag) + 2)
        return shared * (_WITHHOLDING_WEIGHT if _WITHHOLDS.search(title) else 1)

    return max(range(len(titles)), key=merit)
