"""Placing reports in stories, looking at only a few stories for each however many there are.

A key stands for one term in one stretch of days, and lists the last few stories that had that term among
their heaviest. A report is compared with the stories that the keys of its own heaviest terms list most.
"""

import math
from dataclasses import dataclass, field
from itertools import islice
from zlib import crc32

from ringkas.stories.outlines import LONGEST_SILENCE, SAME_EVENT, Outline, fit, joined
from ringkas.stories.signatures import heaviest

_STRETCH = 2 * LONGEST_SILENCE  # days: a report's own stretch and the nearer one beside it cover its reach
_TERMS_LOOKED_UP = 12
_TERMS_LISTED = 6
_STORIES_PER_KEY = 6
_CANDIDATES = 5
_LEAST_VOTE = 420  # the summed weights of the terms whose keys list a story
# A term that more stories than this have had lately, such as a holiday's name, says less about the event.
_CROWD = 6
_CROWDING_POWER = 0.4
_LEAST_SHARE = 0.4
# Where two stories fit, the larger wins, so that an event that was begun twice does not go on as two.
_LARGER = 0.15
_STILL_FITS = 0.6 * SAME_EVENT

Listing = list[int]
"""What a key holds: how many stories it has ever listed, then the last few of them, newest first."""
_EMPTY: Listing = [0]


class Arrival:
    """A report to place. A new story takes the id of the report that begins it."""

    __slots__ = ("id", "keys", "outline", "story_id")

    def __init__(self, id: int, outline: Outline, story_id: int | None = None) -> None:
        self.id = id
        self.outline = outline
        self.story_id = story_id  # set only for a revised report
        stretch, day = divmod(math.floor(outline.first), _STRETCH)
        own, beside = stretch << 32, (stretch + (-1 if day < LONGEST_SILENCE else 1)) << 32
        self.keys = {
            term: (own | (code := crc32(term.encode())), beside | code)
            for term in islice(outline.terms, _TERMS_LOOKED_UP)
        }


@dataclass(slots=True)
class Grouping:
    """The part of all keys and stories that some arrivals need, and what placing them has changed."""

    keys: dict[int, Listing] = field(default_factory=dict)
    stories: dict[int, Outline] = field(default_factory=dict)
    # Each with the report that last changed it. A story that is changed and not in `stories` has ended.
    changed_keys: dict[int, int] = field(default_factory=dict)
    changed_stories: dict[int, int] = field(default_factory=dict)

    def candidates(self, arrival: Arrival) -> list[int]:
        """The stories worth comparing it with. Those that are not loaded by then are passed over."""
        votes: dict[int, int] = {}
        keys, terms = self.keys, arrival.outline.terms
        for term, (own, beside) in arrival.keys.items():
            listed = keys.get(own, _EMPTY)[1:]
            weight = terms[term]
            for story_id in {*listed, *keys[beside][1:]} if beside in keys else listed:
                votes[story_id] = votes.get(story_id, 0) + weight
        likely = [story_id for story_id, weight in votes.items() if weight >= _LEAST_VOTE]
        return sorted(likely, key=votes.__getitem__, reverse=True)[:_CANDIDATES]

    def place(self, arrival: Arrival) -> int:
        """Returns its story's id."""
        report, present = self._discounted(arrival), arrival.story_id
        if present is not None and self._stays(arrival.id, report, present):
            return present
        story_id = self._best_story(report, self.candidates(arrival))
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
            crowd, *listed = self.keys.get(key, _EMPTY)
            if story_id not in listed:
                self.keys[key] = [crowd + 1, story_id, *listed[: _STORIES_PER_KEY - 1]]
                self.changed_keys[key] = arrival.id
        return story_id

    def _discounted(self, arrival: Arrival) -> Outline:
        keys, terms = self.keys, arrival.outline.terms
        lighter = {
            term: terms[term] * max((_CROWD / crowd) ** _CROWDING_POWER, _LEAST_SHARE)
            for term, (own, beside) in arrival.keys.items()
            if (crowd := keys.get(own, _EMPTY)[0] + keys.get(beside, _EMPTY)[0]) > _CROWD
        }
        return arrival.outline._replace(terms=heaviest(terms | lighter)) if lighter else arrival.outline

    def _stays(self, report_id: int, report: Outline, story_id: int) -> bool:
        """A revised report keeps its company while it fits at all. One that is alone looks again."""
        story = self.stories.get(story_id)
        if story and story.size == 1:
            del self.stories[story_id]
            self.changed_stories[story_id] = report_id
            return False
        return not story or fit(report, story) > _STILL_FITS

    def _best_story(self, report: Outline, candidates: list[int]) -> int | None:
        best, best_id = 0.0, None
        for story_id in candidates:
            story = self.stories.get(story_id)
            if story and (score := fit(report, story)) > SAME_EVENT:
                score += _LARGER * math.log(story.size)
                if score > best:
                    best, best_id = score, story_id
        return best_id
