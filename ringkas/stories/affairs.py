"""Links stories into affairs: the many events of one war, court case or tournament.

A story's profile is its terms, with the words of each name merged into one feature. Stories are clustered by
the cosine of their profiles, with the strongest shared feature discounted: one name alone is not an affair.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from ringkas.stories.centroids import Centroid
from ringkas.stories.signatures import LENGTH

Profile = dict[str | int, float]
"""Stems and the ids of names, with their weights: a unit vector, heaviest first."""

_FEATURES = 20  # kept in a profile
_INDEXED = 6  # two profiles are compared if they share one of this many heaviest features
_CANDIDATES = 8
_NAME_WEIGHT = 0.25  # added for a name that all of a story's reports are about
_STRONGEST_DISCOUNT = 0.6
_NAMELESS_WEIGHT = 0.55  # with no name in common, stories may only be of one kind, such as road accidents
_SAME_AFFAIR = 0.16
_PASSES = 3


class Subject(NamedTuple):
    """A person, organization or place that a story is about."""

    id: int
    words: Sequence[str]  # of all its spellings, in lower case
    share: float  # of the story's reports that are about it


def profile_of(story: Centroid, subjects: Iterable[Subject]) -> Profile:
    """Empty for forecasts, horoscopes and the like, which belong to no affair."""
    if story.blanks.edition:
        return {}
    weights: Profile = {term: weight / LENGTH for term, weight in story.terms.items()}
    for subject in sorted(subjects, key=lambda subject: (-subject.share, subject.id)):
        of_its_words = math.hypot(*(weights.pop(word, 0) for word in subject.words))
        if weight := of_its_words + _NAME_WEIGHT * subject.share:
            weights[subject.id] = weight
    return _unit(weights)


def combined(profiles: Iterable[Profile], reports: Iterable[int]) -> Profile:
    """The profile of several stories, given the number of reports in each."""
    total: defaultdict[str | int, float] = defaultdict(float)
    for profile, count in zip(profiles, reports, strict=True):
        scale = math.sqrt(count)
        for feature, weight in profile.items():
            total[feature] += scale * weight
    return _unit(total)


def relatedness(one: Profile, other: Profile) -> float:
    shared = one.keys() & other.keys()
    if len(shared) < 2:
        return 0
    products = [one[feature] * other[feature] for feature in shared]
    cosine = math.fsum(products) - _STRONGEST_DISCOUNT * max(products)
    return cosine if any(isinstance(feature, int) for feature in shared) else cosine * _NAMELESS_WEIGHT


def belongs(story: Profile, affair: Profile) -> bool:
    return relatedness(story, affair) >= _SAME_AFFAIR


@dataclass(slots=True)
class _Cluster:
    stories: list[int]
    profile: Profile


def link(profiles: Mapping[int, Profile], reports: Mapping[int, int]) -> list[list[int]]:
    """Group story ids into affairs. Give the most widely covered first, since they seed the affairs."""
    clusters = [_Cluster([story], profile) for story, profile in profiles.items()]
    for _ in range(_PASSES):
        kept: list[_Cluster] = []
        index: defaultdict[str | int, set[int]] = defaultdict(set)
        for cluster in clusters:
            place = _closest(cluster.profile, kept, index)
            if place is None:
                place = len(kept)
                kept.append(cluster)
            else:
                stories = kept[place].stories + cluster.stories
                profile = combined((profiles[one] for one in stories), (reports[one] for one in stories))
                kept[place] = _Cluster(stories, profile)
            for feature in list(kept[place].profile)[:_INDEXED]:
                index[feature].add(place)
        if len(kept) == len(clusters):
            break
        clusters = sorted(kept, key=lambda cluster: -sum(reports[one] for one in cluster.stories))
    return [cluster.stories for cluster in clusters]


def _closest(
    profile: Profile, clusters: Sequence[_Cluster], index: Mapping[str | int, set[int]]
) -> int | None:
    """The place in `clusters` of the one to join, if any is related closely enough."""
    votes = Counter(place for feature in profile.keys() & index.keys() for place in index[feature])
    candidates = sorted(votes, key=lambda place: (-votes[place], place))[:_CANDIDATES]
    best = max(candidates, key=lambda place: relatedness(profile, clusters[place].profile), default=None)
    return best if best is not None and belongs(profile, clusters[best].profile) else None


def _unit(weights: Mapping[str | int, float]) -> Profile:
    kept = nlargest(_FEATURES, weights.items(), key=itemgetter(1))
    length = math.hypot(*(weight for _, weight in kept)) or 1
    return {feature: weight / length for feature, weight in kept}
