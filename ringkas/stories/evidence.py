"""How likely it is that a report tells of a story's event: a logistic regression over a few measures."""

from math import inf, log, sqrt
from operator import mul
from typing import NamedTuple

from ringkas.stories.actors import lacks_actors
from ringkas.stories.centroids import LONGEST_SILENCE, Centroid
from ringkas.stories.signatures import LENGTH, rarest
from ringkas.stories.templates import contradict

_LONGEST_STORY = 7  # days; later reports begin a new story
_LEAST_OVERLAP = 0.8
_LEAST_NAME_OVERLAP = 0.1 * LENGTH
_FRESH = 0.1  # days; added to an age, so that minutes count for little
_UNKNOWN_AGE = 1  # day; assumed for undated rows, whose times only show when they were imported


class Evidence(NamedTuple):
    overlap: float  # of the terms. It grows with their number, since one shared name is not an event
    rarest: float  # how rare the rarest shared term is
    unexplained: float  # the weight of the report's heaviest term that the story lacks
    terms: float  # how many the report has: a short teaser has few to share
    age: float  # the log of the days since the story began
    size: float  # the log of its number of reports: big events are told from many sides
    one_source: float  # a portal seldom tells one event twice, but often repeats a form
    advice: float  # tips and lists share subjects without there being an event
    one_match: float  # both name the same teams
    constant: float = 1


# From `python -m training.story_weights`.
WEIGHTS = Evidence(
    overlap=2.45,
    rarest=0.73,
    unexplained=-4.16,
    terms=-0.09,
    age=-0.88,
    size=0.52,
    one_source=-0.94,
    advice=-0.92,
    one_match=1.45,
    constant=-3.97,
)


def fit(report: Centroid, story: Centroid) -> float:
    """The log of the odds that they are of one event."""
    found = weigh(report, story)
    return sum(map(mul, found, WEIGHTS)) if found else -inf


def weigh(report: Centroid, story: Centroid) -> Evidence | None:
    """None if they have next to nothing in common, are too far apart, or contradict each other."""
    own, terms = report.terms, story.terms
    shared = own.keys() & terms.keys()
    overlap = sum([sqrt(own[term] * terms[term]) for term in shared]) / LENGTH
    if overlap < _LEAST_OVERLAP:
        return None
    apart = max(report.first - story.last, story.first - report.first, 0)
    if apart > LONGEST_SILENCE or story.last - story.first + apart > _LONGEST_STORY:
        return None
    if contradict(report.blanks, own, story.blanks, terms) or _other_actors(report, story):
        return None
    age = abs(report.first - story.first) if report.dated and story.dated else _UNKNOWN_AGE
    return Evidence(
        overlap,
        rarest(shared),
        next((own[term] for term in own if term not in shared), 0) / LENGTH,
        len(own),
        log(age + _FRESH),
        log(story.size),
        story.source == report.source,
        report.blanks.advice or story.blanks.advice,
        bool(report.blanks.teams and story.blanks.teams),
    )


def _other_actors(report: Centroid, story: Centroid) -> bool:
    """Whether neither names the other's actors and they share no subject, as with two firms' donations."""
    own, terms = report.terms, story.terms
    return (
        lacks_actors(story.cast, terms, report.cast.actors)
        and lacks_actors(report.cast, own, story.cast.actors)
        and sum(sqrt(own.get(term, 0) * terms.get(term, 0)) for term in report.cast.terms)
        < _LEAST_NAME_OVERLAP
    )
