"""What is remembered of a story, and whether a report belongs to it."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from ringkas.stories.signatures import LENGTH, Terms, heaviest, sign
from ringkas.stories.templates import Blanks, contradict, find_blanks
from ringkas.text.dates import WIB
from ringkas.text.document import Document

LONGEST_SILENCE = 3  # days between a story and its next report
_LONGEST_STORY = 7  # days; an affair that runs for longer becomes a new story

# Fitted on the tuning half of the labelled pairs: see training/stories.py.
SAME_EVENT = 0.78
_PER_SHARED_TERM = 0.11  # times the root of their number: one shared name is not an event
_HEADLINE_COVERED = 0.25
_PER_DOUBLING = 0.035  # of a story's size, up to _LARGE: big events are told from many sides
_LARGE = 8
_PER_DAY_APART = 0.04
_SAME_SOURCE = 0.06  # a portal seldom tells one event twice, but often repeats a form
_ADVICE = 0.1  # tips and lists share subjects without there being an event
_UNRELATED = 0.15
_AKIN = 0.4


class Outline(NamedTuple):
    """A story, or one report as a story of its own. Times are days since 1970."""

    terms: Terms
    size: int
    first: float
    last: float
    # These two are empty once a second report has joined.
    headline: Sequence[str]
    source: str
    blanks: Blanks


def outline_of(document: Document, source: str, moment: datetime, dated: bool = True) -> Outline:
    """`moment` is when the report was published or, if it is not `dated`, stored."""
    terms = sign(document)
    heading = document.title or document.sentences[0]
    headline = [stem for stem in dict.fromkeys(heading.stems) if stem in terms]
    day = round(moment.timestamp() / 86_400, 3)
    blanks = find_blanks(heading, document.sentences, moment.astimezone(WIB).date() if dated else None)
    return Outline(terms, 1, day, day, headline, source, blanks)


def fit(report: Outline, story: Outline) -> float:
    """Above SAME_EVENT, the report tells of the story's event."""
    own, terms = report.terms, story.terms
    shared = own.keys() & terms.keys()
    cosine = _cosine(own, terms, shared)
    if cosine < _UNRELATED:
        return 0
    apart = max(report.first - story.last, story.first - report.first, 0)
    if apart > LONGEST_SILENCE or story.last - story.first + apart > _LONGEST_STORY:
        return 0
    if contradict(report.blanks, own, story.blanks, terms):
        return 0
    return (
        cosine
        + _PER_SHARED_TERM * math.sqrt(len(shared))
        + _HEADLINE_COVERED * max(_share(report.headline, shared), _share(story.headline, shared))
        + _PER_DOUBLING * math.log2(min(story.size, _LARGE))
        - _PER_DAY_APART * apart
        - _SAME_SOURCE * (story.source == report.source)
        - _ADVICE * (report.blanks.advice or story.blanks.advice)
    )


def akin(one: Outline, other: Outline) -> bool:
    """Whether two stories are sides of one affair, such as an earthquake and its toll."""
    close = max(one.first, other.first) - min(one.last, other.last) <= LONGEST_SILENCE
    alike = _cosine(one.terms, other.terms, one.terms.keys() & other.terms.keys()) >= _AKIN
    return close and alike and not contradict(one.blanks, one.terms, other.blanks, other.terms)


def joined(story: Outline, report: Outline) -> Outline:
    """The story's terms move towards the report's, the less the larger it is."""
    pull = story.size**-0.75
    weights: dict[str, float] = dict(story.terms)
    for term, weight in report.terms.items():
        weights[term] = weights.get(term, 0) + weight * pull
    first, last = min(story.first, report.first), max(story.last, report.last)
    return Outline(heaviest(weights), story.size + 1, first, last, (), "", story.blanks.adding(report.blanks))


def _cosine(one: Terms, other: Terms, shared: set[str]) -> float:
    return sum([one[term] * other[term] for term in shared]) / LENGTH**2


def _share(headline: Sequence[str], shared: set[str]) -> float:
    return len(shared.intersection(headline)) / len(headline) if headline else 0
