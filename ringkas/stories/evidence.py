"""How likely it is that a report tells of a story's event: a logistic regression over a few measures."""

from math import inf, log, log1p, sqrt
from operator import mul
from typing import NamedTuple

from ringkas.stories.actors import lacks_actors
from ringkas.stories.centroids import LONGEST_SILENCE, Centroid
from ringkas.stories.signatures import LENGTH, MOST_TERMS, rarest
from ringkas.stories.templates import contradict

_LONGEST_STORY = 7  # days; later reports begin a new story
_FEWEST_SHARED = 3
_LEAST_OVERLAP = 0.8
_MOST_OF_ONE_ACTOR = 2  # reports; a larger story draws reactions from other bodies
_FRESH = 0.1  # days; added to an age, so that minutes count for little
_UNKNOWN_AGE = 1  # day; assumed for undated rows, whose times only show when they were imported


class Evidence(NamedTuple):
    overlap: float  # the log of the terms' overlap. It grows with their number: one shared name is no event
    rarest: float  # how rare the rarest shared term is
    unexplained: float  # the weight of the report's heaviest term that the story lacks
    brevity: float  # how many terms the two are short of: a teaser has few to share
    names: float  # the log of the number of words that their names share
    subjects: float  # the log of the number of names that both are about
    age: float  # the log of the days since the story began
    one_source: float  # a portal seldom tells one event twice, but often repeats a form
    advice: float  # both give tips or a list, which share a subject without there being an event
    one_match: float  # both name the same teams
    one_day: float  # both give a figure of the same day
    constant: float = 1


class Weights(NamedTuple):
    full: Evidence
    short: Evidence  # where either is a teaser, which has room for few names, so their lack says little


# From `python -m training.story_weights`.
WEIGHTS = Weights(
    full=Evidence(
        overlap=3.16,
        rarest=0.48,
        unexplained=-2.05,
        brevity=0,
        names=0.98,
        subjects=0.56,
        age=-0.38,
        one_source=-0.76,
        advice=-0.96,
        one_match=1.86,
        one_day=1.42,
        constant=-4.59,
    ),
    short=Evidence(
        overlap=4.21,
        rarest=0.55,
        unexplained=-0.8,
        brevity=0.06,
        names=0.3,
        subjects=0.2,
        age=-0.33,
        one_source=-1.18,
        advice=-0.85,
        one_match=0.43,
        one_day=1.36,
        constant=-4.27,
    ),
)


def fit(report: Centroid, story: Centroid) -> float:
    """The log of the odds that they are of one event."""
    if not (found := weigh(report, story)):
        return -inf
    odds: float = sum(map(mul, found, WEIGHTS.short if found.brevity else WEIGHTS.full))
    return odds


def brevity(report: Centroid, story: Centroid) -> int:
    return 2 * MOST_TERMS - len(report.terms) - len(story.terms)


def weigh(report: Centroid, story: Centroid) -> Evidence | None:
    """None if they have next to nothing in common, are too far apart, or contradict each other."""
    own, terms = report.terms, story.terms
    shared = own.keys() & terms.keys()
    if len(shared) < _FEWEST_SHARED:
        return None
    overlap = sum([sqrt(own[term] * terms[term]) for term in shared]) / LENGTH
    if overlap < _LEAST_OVERLAP:
        return None
    apart = max(report.first - story.last, story.first - report.first, 0)
    if apart > LONGEST_SILENCE or story.last - story.first + apart > _LONGEST_STORY:
        return None
    if contradict(report.blanks, own, story.blanks, terms):
        return None
    own_words, words = report.cast.words.split(), story.cast.words.split()
    subjects = len(set(report.cast.subjects).intersection(story.cast.subjects))
    if (  # The same words about other actors, as with two firms' donations, tell of another event.
        not subjects
        and story.size <= _MOST_OF_ONE_ACTOR
        and lacks_actors(report.cast.actors, words, terms)
        and lacks_actors(story.cast.actors, own_words, own)
    ):
        return None
    age = abs(report.first - story.first) if report.dated and story.dated else _UNKNOWN_AGE
    return Evidence(
        log(overlap),
        rarest(shared),
        next((own[term] for term in own if term not in shared), 0) / LENGTH,
        brevity(report, story),
        log1p(len(set(own_words).intersection(words))),
        log1p(subjects),
        log(age + _FRESH),
        story.source == report.source,
        report.blanks.advice and story.blanks.advice,
        bool(report.blanks.teams and story.blanks.teams),
        bool(report.blanks.day and story.blanks.day),
    )
