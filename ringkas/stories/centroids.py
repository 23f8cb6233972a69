"""A story's centroid: the terms, times and names by which a new report is compared with it."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from ringkas.entities.entity import Entity
from ringkas.stories.actors import Cast, cast_of
from ringkas.stories.signatures import Terms, heaviest, sign
from ringkas.stories.templates import Blanks, find_blanks
from ringkas.text.dates import WIB
from ringkas.text.document import Document

LONGEST_SILENCE = 3  # days between a story and its next report
_NAMING_REPORTS = 8  # A story's names are those of its first reports: a large one would share some with any.


class Centroid(NamedTuple):
    """A story, or one report as a story of its own. Times are days since 1970."""

    terms: Terms
    size: int
    first: float
    last: float
    dated: bool  # false if the reports had no date, so that `first` and `last` are when they were stored
    source: str  # empty once a second source has joined
    blanks: Blanks
    cast: Cast


def centroid_of(
    document: Document, source: str, moment: datetime, dated: bool = True, entities: Sequence[Entity] = ()
) -> Centroid:
    """`moment` is when the report was published or, if it is not `dated`, stored."""
    heading = document.title or document.sentences[0]
    day = day_of(moment)
    blanks = find_blanks(heading, document.sentences, moment.astimezone(WIB).date() if dated else None)
    return Centroid(sign(document), 1, day, day, dated, source, blanks, cast_of(entities))


def day_of(moment: datetime) -> float:
    return round(moment.timestamp() / 86.4) / 1000


def joined(story: Centroid, report: Centroid) -> Centroid:
    """The story with one more report. The larger the story, the less the report changes its terms."""
    pull = story.size**-0.75
    weights: dict[str, float] = dict(story.terms)
    for term, weight in report.terms.items():
        weights[term] = weights.get(term, 0) + weight * pull
    first, last = min(story.first, report.first), max(story.last, report.last)
    source = story.source if story.source == report.source else ""
    return Centroid(
        heaviest(weights.items()),
        story.size + 1,
        first,
        last,
        story.dated,
        source,
        story.blanks.adding(report.blanks),
        story.cast.adding(report.cast) if story.size < _NAMING_REPORTS else story.cast,
    )
