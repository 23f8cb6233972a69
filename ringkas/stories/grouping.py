"""Places reports in stories, comparing each with only a few candidates however large the archive is.

Candidates come from an inverted index. Its key is a term in a stretch of days, and its value lists the last
few stories that had that term among their heaviest.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from ringkas.stories.centroids import LONGEST_SILENCE, Centroid, joined
from ringkas.stories.evidence import brevity, fit
from ringkas.stories.signatures import heaviest

_STRETCH = 2 * LONGEST_SILENCE  # days: a report's own stretch and the nearer one beside it cover its reach
_KEYS_PER_STRETCH = 2**32
_TERMS_LOOKED_UP = 12
_TERMS_LISTED = 6
_STORIES_PER_KEY = 6
_CANDIDATES = 4
_LEAST_VOTE = 400  # the summed weights of the terms whose keys list a story
# A term that more stories than this have had lately, such as a holiday's name, says less about the event.
_CROWD = 6
_CROWDING_POWER = 0.4
_LEAST_SHARE = 0.4
# Where two stories fit, the larger wins, so that an event that was begun twice does not go on as two.
_LARGER = 2
# These are logs of odds.
_FOR_A_PAIR = 1.2  # this and the next are shared out among a story's reports; see `_threshold`
_FOR_ONE_SOURCE = 0.7
_SHORT_TEXT, _FOR_A_SHORT_PAIR = -0.5, 0.4
_FOLLOWS = -1  # for a lone report, once another has fitted both it and the story
_STILL_FITS = -3

Listing = list[int]
"""What a key holds: how many stories it has ever listed, then the last few of them, newest first."""
_EMPTY: Listing = [0]


def first_key(day: float) -> int:
    """The lowest key of that day's stretch. Keys run in order of time."""
    return math.floor(day) // _STRETCH * _KEYS_PER_STRETCH


class Arrival:
    """A report to place. A new story takes the id of the report that begins it."""

    __slots__ = ("centroid", "id", "keys", "keys_beside", "story_id")

    def __init__(self, id: int, centroid: Centroid, story_id: int | None = None) -> None:
        self.id = id
        self.centroid = centroid
        self.story_id = story_id  # set only for a revised report
        first = first_key(centroid.first)
        step = -_KEYS_PER_STRETCH if centroid.first % _STRETCH < LONGEST_SILENCE else _KEYS_PER_STRETCH
        # Of its heaviest terms, in their order.
        self.keys = {term: first + crc32(term.encode()) for term in islice(centroid.terms, _TERMS_LOOKED_UP)}
        self.keys_beside = [key + step for key in self.keys.values()]

    def all_keys(self) -> list[int]:
        return [*self.keys.values(), *self.keys_beside]


class Survey(NamedTuple):
    """The result of looking a report up in the index."""

    candidates: list[int]  # the stories worth comparing it with
    lighter: dict[str, float]  # lower weights for the terms that many stories have had lately


@dataclass(slots=True)
class Grouping:
    """The index keys and centroids loaded for a batch of reports, and the changes to save afterwards."""

    keys: dict[int, Listing] = field(default_factory=dict)
    stories: dict[int, Centroid] = field(default_factory=dict)
    changed_keys: set[int] = field(default_factory=set)
    changed_stories: set[int] = field(default_factory=set)  # one that is not in `stories` has ended
    # If a report fits both a one-report story and a better story, the first may move to the second.
    strays: dict[int, int] = field(default_factory=dict)
    _surveys: dict[Arrival, Survey] = field(default_factory=dict)

    def candidates(self, arrival: Arrival) -> list[int]:
        """The stories to load before placing it. `place` skips any that were not loaded."""
        return self._survey(arrival).candidates

    def place(self, arrival: Arrival) -> int:
        """Returns its story's id."""
        survey = self._survey(arrival)
        report, present = _reweighted(arrival.centroid, survey.lighter), arrival.story_id
        if present is not None and self._stays(report, present):
            return present
        if fitting := self._fitting(report, survey.candidates):
            story_id, *rivals = fitting
            for rival in rivals:
                if self.stories[rival].size == 1:
                    self.strays[rival] = story_id
            story = joined(self.stories[story_id], report)
        elif present is not None and arrival.id in self.stories:
            return present  # a new story would take its id, which is in use by one that others joined
        else:
            story_id, story = arrival.id, report
        self.stories[story_id] = story
        self.changed_stories.add(story_id)
        for term in islice(filter(arrival.keys.__contains__, story.terms), _TERMS_LISTED):
            listing = self.keys.get(key := arrival.keys[term], _EMPTY)
            if story_id not in listing[1:]:
                self.keys[key] = [listing[0] + 1, story_id, *listing[1:_STORIES_PER_KEY]]
                self.changed_keys.add(key)
        return story_id

    def gather(self, strays: Iterable[int]) -> dict[int, int]:
        """Move those of these strays that are still alone and fit. Returns each one's new story."""
        moved = {}
        for stray in sorted(strays):
            story_id, report = self.strays[stray], self.stories.get(stray)
            if report and report.size == 1 and fit(report, self.stories[story_id]) > _FOLLOWS:
                self.stories[story_id] = joined(self.stories[story_id], self.stories.pop(stray))
                self.changed_stories.add(stray)
                moved[stray] = story_id
        self.strays.clear()
        return moved

    def discounted(self, arrival: Arrival) -> Centroid:
        """The report, with less weight on terms that many stories have had lately."""
        return _reweighted(arrival.centroid, self._survey(arrival).lighter)

    def _survey(self, arrival: Arrival) -> Survey:
        """Look the report up. The result is reused until another report of the batch changes its keys."""
        if arrival in self._surveys and self.changed_keys.isdisjoint(arrival.all_keys()):
            return self._surveys[arrival]
        votes: dict[int, int] = {}
        lighter = {}
        keys, terms = self.keys, arrival.centroid.terms
        listed: Iterable[int]
        for (term, own), beside in zip(arrival.keys.items(), arrival.keys_beside, strict=True):
            if beside in keys:
                one, other = keys.get(own, _EMPTY), keys[beside]
                crowd, listed = one[0] + other[0], {*one[1:], *other[1:]}
            elif own in keys:
                one = keys[own]
                crowd, listed = one[0], one[1:]
            else:
                continue
            weight = terms[term]
            if crowd > _CROWD:
                lighter[term] = weight * _share(crowd)
            for story_id in listed:
                votes[story_id] = votes[story_id] + weight if story_id in votes else weight
        likely = [story_id for story_id, weight in votes.items() if weight >= _LEAST_VOTE]
        likely.sort(key=votes.__getitem__, reverse=True)
        survey = self._surveys[arrival] = Survey(likely[:_CANDIDATES], lighter)
        return survey

    def _stays(self, report: Centroid, story_id: int) -> bool:
        """Whether a revised report stays in its story. A one-report story is ended, to be placed anew."""
        story = self.stories.get(story_id)
        if story and story.size == 1:
            del self.stories[story_id]
            self.changed_stories.add(story_id)
            return False
        return not story or fit(report, story) > _STILL_FITS

    def _fitting(self, report: Centroid, candidates: list[int]) -> list[int]:
        """The stories that it fits, the best first."""
        merits = {
            story_id: odds + _LARGER * math.log(story.size)
            for story_id in candidates
            if (story := self.stories.get(story_id))
            and (odds := fit(report, story)) > _threshold(report, story)
        }
        return sorted(merits, key=merits.__getitem__, reverse=True)


def _threshold(report: Centroid, story: Centroid) -> float:
    """Most wrong joins are in small stories of one source, so those need more evidence."""
    if brevity(report, story):  # a teaser, which has little evidence to give
        return _SHORT_TEXT + _FOR_A_SHORT_PAIR / story.size
    return (_FOR_A_PAIR + _FOR_ONE_SOURCE * (story.source == report.source)) / story.size


@lru_cache(maxsize=1024)
def _share(crowd: int) -> float:
    return max(math.pow(_CROWD / crowd, _CROWDING_POWER), _LEAST_SHARE)


def _reweighted(report: Centroid, weights: dict[str, float]) -> Centroid:
    return Centroid(heaviest((report.terms | weights).items()), *report[1:]) if weights else report
