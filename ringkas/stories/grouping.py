"""Placing reports in stories, looking at only a few stories for each however many there are.

A key stands for one term in one stretch of days, and lists the last few stories that had that term among their
heaviest. A report is compared with the stories that the keys of its own heaviest terms list most.
"""

import math
from dataclasses import dataclass, field
from itertools import islice
from zlib import crc32

from ringkas.stories.outlines import LONGEST_SILENCE, SAME_EVENT, Outline, fit, joined

_STRETCH = 2 * LONGEST_SILENCE  # days: a report's own stretch and the nearer one beside it cover its reach
_TERMS_LOOKED_UP = 12
_TERMS_LISTED = 7
_STORIES_PER_KEY = 6
_CANDIDATES = 5
# A term that many stories share this week, such as a holiday's name, loses up to this share of its weight.
_CROWDED = 0.3
# Where two stories fit, the larger wins, so that an event that was begun twice does not go on as two.
_LARGER = 0.15
_STILL_FITS = SAME_EVENT / 2


class Arrival:
    """A report to place. A new story takes the id of the report that begins it."""

    __slots__ = ("id", "keys", "outline", "story_id")

    def __init__(self, id: int, outline: Outline, story_id: int | None = None) -> None:
        self.id = id
        self.outline = outline
        self.story_id = story_id  # already set only for a revised report
        stretch, day = divmod(math.floor(outline.first), _STRETCH)
        own, beside = stretch << 32, (stretch + (-1 if day < LONGEST_SILENCE else 1)) << 32
        self.keys = {
            term: (own | (code := crc32(term.encode())), beside | code)
            for term in islice(outline.terms, _TERMS_LOOKED_UP)
        }


@dataclass(slots=True)
class Grouping:
    """The part of all keys and stories that some arrivals need, and what placing them has changed."""

    keys: dict[int, list[int]] = field(default_factory=dict)
    stories: dict[int, Outline] = field(default_factory=dict)
    # Each with the report that last changed it. A story that is changed and not in `stories` has ended.
    changed_keys: dict[int, int] = field(default_factory=dict)
    changed_stories: dict[int, int] = field(default_factory=dict)

    def candidates(self, arrival: Arrival) -> tuple[list[int], dict[str, float]]:
        """The stories worth comparing it with, and its terms' weights less what crowding takes."""
        weights: dict[str, float] = dict(arrival.outline.terms)
        votes: dict[int, float] = {}
        for term, (own, beside) in arrival.keys.items():
            listed = self.keys.get(own, [])
            if beside in self.keys:
                listed = [*{*listed, *self.keys[beside]}]
            weight = weights[term]
            for story_id in listed:
                votes[story_id] = votes.get(story_id, 0) + weight
            if len(listed) > 2:
                weights[term] *= 1 - _CROWDED * (min(len(listed), _STORIES_PER_KEY) - 2) / (
                    _STORIES_PER_KEY - 2
                )
        return sorted(votes, key=votes.__getitem__, reverse=True)[:_CANDIDATES], weights

    def place(self, arrival: Arrival) -> int:
        """Returns its story's id."""
        report, present = arrival.outline, arrival.story_id
        if present is not None and self._stays(arrival, present):
            return present
        story_id = self._best_story(arrival)
        if story_id is not None:
            story = joined(self.stories[story_id], report)
        elif present is not None and arrival.id in self.stories:
            return present  # its own id names a story that others have joined, so it can begin no other
        else:
            story_id, story = arrival.id, report
        self.stories[story_id] = story
        self.changed_stories[story_id] = arrival.id
        for term in islice(filter(arrival.keys.__contains__, story.terms), _TERMS_LISTED):
            key = arrival.keys[term][0]
            if story_id not in (listed := self.keys.get(key, [])):
                self.keys[key] = [story_id, *listed[: _STORIES_PER_KEY - 1]]
                self.changed_keys[key] = arrival.id
        return story_id

    def _stays(self, arrival: Arrival, story_id: int) -> bool:
        """A revised report keeps its company while it fits at all. One that is alone looks again."""
        story = self.stories.get(story_id)
        if story and story.size == 1:
            del self.stories[story_id]
            self.changed_stories[story_id] = arrival.id
            return False
        return not story or fit(arrival.outline, arrival.outline.terms, story) > _STILL_FITS

    def _best_story(self, arrival: Arrival) -> int | None:
        ids, weights = self.candidates(arrival)
        best, best_id = 0.0, None
        for story_id in ids:
            story = self.stories.get(story_id)
            if story and (score := fit(arrival.outline, weights, story)) > SAME_EVENT:
                score += _LARGER * math.log(story.size)
                if score > best:
                    best, best_id = score, story_id
        return best_id
