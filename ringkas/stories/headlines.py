"""Chooses the headline that gives a story's latest state."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ringkas.stories.progress import previews, with_latest_figure
from ringkas.text.profiles import DEFAULT
from ringkas.text.words import Word, vocabulary

# Questions, exclamations, labels, clickbait and other people's reactions do not state the news.
_INDIRECT = re.compile(
    r"[?!]|^(?:video|foto|potret|momen|infografi[ks]|breaking|live|link|top|kronologi|profil|sosok)\b"
    r"|^(?:melihat|menilik|mengenal|mengintip|catatan|berbagai|sederet|penampakan|cerita|kisah|alasan)\b"
    r"|\b(?:ini|begini|berikut|simak|segini|cek|fakta)\b(?<!hari ini)(?<!tahun ini)"
    r"|\b(?:buka suara|bersuara|respons|soal|soroti|tanggapi|komentari|dukung|apresiasi|puji|usai|setelah)\b",
    re.IGNORECASE,
)
_NEGATIONS = frozenset({"tak", "tidak", "belum", "bukan"})
_LONGEST_HEADLINE = 300
_INDIRECT_WEIGHT = 0.7
_PREVIEW_WEIGHT = 0.6
_DENIAL_WEIGHT = 0.5
_OLDEST_WEIGHT = 0.7
_BREVITY = 0.7


def most_telling(titles: Sequence[str | None]) -> int:
    """Of headlines in order of time, the index of the plain, current one that shares most with the others."""
    if len(titles) == 1:
        return 0
    texts = [(title or "")[:_LONGEST_HEADLINE] for title in titles]
    words = list(map(vocabulary(DEFAULT).read, texts))
    bags = [{word.stem for word in its_words if word.stem} for its_words in words]
    early, denials = previews(texts), _outvoted_denials(words, bags)
    currency = [
        (_OLDEST_WEIGHT + (1 - _OLDEST_WEIGHT) * index / len(texts))
        * (_PREVIEW_WEIGHT if index in early else 1)
        for index in range(len(texts))
    ]
    support: defaultdict[str, float] = defaultdict(float)
    for bag, weight in zip(bags, currency, strict=True):
        for stem in bag:
            support[stem] += weight

    def merit(index: int) -> float:
        if not texts[index]:
            return -1
        shared = 1 + math.fsum(support[stem] - currency[index] for stem in bags[index])
        directness = _INDIRECT_WEIGHT if _INDIRECT.search(texts[index]) else 1
        agreement = _DENIAL_WEIGHT if index in denials else 1
        return shared / math.pow(len(bags[index]) + 3, _BREVITY) * currency[index] * directness * agreement

    return max(with_latest_figure(texts) or range(len(texts)), key=merit)


def _outvoted_denials(headlines: Sequence[Sequence[Word]], bags: Sequence[set[str]]) -> set[int]:
    """Headlines that deny what more of the others state, one of them later: exceptions, or old news."""
    denied = [
        {word.stem for before, word in pairwise(words) if before.token in _NEGATIONS and word.stem}
        for words in headlines
    ]
    stated = [bag - stems for bag, stems in zip(bags, denied, strict=True)]
    last_stated = {stem: index for index, stems in enumerate(stated) for stem in stems}
    balance = Counter(stem for stems in stated for stem in stems)
    balance.subtract(stem for stems in denied for stem in stems)
    return {
        index
        for index, stems in enumerate(denied)
        if any(balance[stem] >= 0 and last_stated[stem] > index for stem in stems)
    }
