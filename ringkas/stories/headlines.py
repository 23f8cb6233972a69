"""Which of a story's headlines stands for all of them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

# Questions, exclamations, labels and lures promise the news instead of giving it.
_WITHHOLDS = re.compile(
    r"[?!]|^(?:video|foto|potret|infografi[ks]|breaking|live|link|top \d|\d+ fakta)\b"
    r"|\b(?:ini|begini|berikut|simak|segini|cek)\b(?<!hari ini)(?<!tahun ini)|\b(?:buka suara|respons|soal)\b",
    re.IGNORECASE,
)
_WITHHOLDING_WEIGHT = 0.7


def most_telling(reports: Sequence[tuple[str | None, Mapping[str, int]]]) -> int:
    """Of (headline, weighted terms) pairs, the index of the most typical report with a plain headline."""
    centre: Counter[str] = Counter()
    for _, terms in reports:
        centre.update(terms)

    def merit(index: int) -> float:
        title, terms = reports[index]
        if not title:
            return -1
        shared = 1 + sum(weight * (centre[term] - weight) for term, weight in terms.items())
        return shared * (_WITHHOLDING_WEIGHT if _WITHHOLDS.search(title) else 1)

    return max(range(len(reports)), key=merit)
