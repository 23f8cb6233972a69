"""How well an article answers a query.

The score depends on that article alone, so it is the same on both databases and holds still between pages.
"""

from collections.abc import Sequence
from itertools import pairwise

from storage.search.name_terms import about_spelling
from storage.search.spellings import QueryTerm
from storage.search.terms import title_terms

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75  # BM25's k1 and b
_USUAL_LENGTH = 2500  # characters
_IN_TITLE, _SIDE_BY_SIDE, _AS_WRITTEN = 1.0, 0.5, 0.25
_AS_SUBJECT = 2.0  # outweighs the rest, so that an article about a name comes before any passing mention
_SCALE = 10_000


def relevance(terms: str, sought: Sequence[QueryTerm]) -> int:
    """Each word scores up to 1 by frequency, and earns the bonuses above."""
    terms = terms.rstrip() + " "
    title = title_terms(terms)
    damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * len(terms) / _USUAL_LENGTH)
    score = 0.0
    for words in sought:
        counts = [terms.count(f" {spelling} ") for spelling in words.spellings]
        if frequency := sum(counts):
            score += frequency / (frequency + damping) + _AS_WRITTEN * (counts[0] > 0)
            score += _IN_TITLE * any(f" {spelling} " in title for spelling in words.spellings)
            score += _AS_SUBJECT * any(f" {about_spelling(one)} " in terms for one in words.spellings)
    for left, right in pairwise(sought):
        score += _SIDE_BY_SIDE * (f" {left.spellings[0]} {right.spellings[0]} " in terms)
    return round(score * _SCALE)
