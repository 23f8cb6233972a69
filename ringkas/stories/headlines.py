"""Chooses the headline that gives a story's latest state."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from ringkas.stories.progress import denied_stems, previews, with_latest_figure
from ringkas.text.profiles import DEFAULT
from ringkas.text.words import vocabulary

# Questions, exclamations, labels, clickbait and other people's reactions do not state the news.
_INDIRECT = re.compile(
    r"[?!]|^(?:video|foto|potret|momen|infografi[ks]|breaking|live|link|top|kronologi|profil|sosok)\b"
    r"|^(?:melihat|menilik|mengenal|mengintip|catatan|berbagai|sederet|penampakan|cerita|kisah|alasan)\b"
    r"|^(?:\d+ )?(?:penyebab|hal|poin|arti|peran|daftar)\b"
    r"|\b(?:ini|begini|berikut|simak|segini|cek|fakta)\b(?<!hari ini)(?<!tahun ini)"
    r"|\b(?:buka suara|bersuara|respons|soal|soroti|tanggapi|komentari|dukung|apresiasi|puji|usai|setelah)\b"
    r"|, [^,:]+(?:: | sebut | ingin | minta )",  # the news, then somebody's comment on it
    re.IGNORECASE,
)
_LONGEST_HEADLINE = 300
_INDIRECT_WEIGHT = 0.6
_PREVIEW_WEIGHT = 0.6
_DENIAL_WEIGHT = 0.5
_OLDEST_WEIGHT = 0.7
_BREVITY = 0.8


def most_telling(titles: Sequence[str | None]) -> int:
    """Of headlines in order of time, the index of the plain, current one that shares most with the others."""
    if len(titles) == 1:
        return 0
    texts = [(title or "")[:_LONGEST_HEADLINE] for title in titles]
    bags = list(map(_stems, texts))
    early, denials = previews(texts), _outvoted_denials(texts, bags)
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


def closest_headlines(titles: Sequence[str], headline: str, count: int) -> set[int]:
    """The indices of those that share most stems with this headline. Of equals, the later ones."""
    wanted = _stems(headline)
    shared = [(len(wanted & _stems(title[:_LONGEST_HEADLINE])), index) for index, title in enumerate(titles)]
    return {index for _, index in sorted(shared)[-count:]}


def _stems(title: str) -> set[str]:
    return {word.stem for word in vocabulary(DEFAULT).read(title) if word.stem}


def _outvoted_denials(headlines: Sequence[str], bags: Sequence[set[str]]) -> set[int]:
    """Headlines that deny what more of the others state, one of them later: exceptions, or old news."""
    denied = list(map(denied_stems, headlines))
    stated = [bag - stems for bag, stems in zip(bags, denied, strict=True)]
    last_stated = {stem: index for index, stems in enumerate(stated) for stem in stems}
    balance = Counter(stem for stems in stated for stem in stems)
    balance.subtract(stem for stems in denied for stem in stems)
    return {
        index
        for index, stems in enumerate(denied)
        if any(balance[stem] >= 0 and last_stated[stem] > index for stem in stems)
    }
