"""Recognizing a text that repeats another almost word for word."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from zlib import crc32

from ringkas.text.document import Document

_SENTENCES = 12
_STEMS = 3
_SHARED = 0.6


def fingerprint(document: Document) -> list[int]:
    """How each of the first sentences begins and ends. A new headline or a changed word hardly tells."""
    return [
        crc32(" ".join(stems).encode()) & 0xFFFF
        for sentence in document.sentences[:_SENTENCES]
        if sentence.stems
        for stems in (sentence.stems[:_STEMS], sentence.stems[-_STEMS:])
    ]


def find_originals(fingerprints: Sequence[Sequence[int]]) -> list[int | None]:
    """For texts in order of publication: the index of the earlier one that each reprints, if any."""
    holders: defaultdict[int, list[int]] = defaultdict(list)
    sizes = []
    originals: list[int | None] = []
    for index, given in enumerate(fingerprints):
        prints = set(given)
        sizes.append(len(prints))
        shared = Counter(other for one in prints for other in holders[one])
        copied = [other for other, n in shared.items() if n >= _SHARED * max(len(prints), sizes[other] / 2)]
        originals.append(min(copied, default=None))
        if not copied:
            for one in prints:
                holders[one].append(index)
    return originals
