"""Loads `story_events.tsv`: articles model-labelled by the event that they tell of.

It covers the full texts of 1-14 June 2025 and the teasers of 14 August 2026, apart from service pieces and
the articles of the test pairs. Articles with similar terms were read side by side, from the headline and the
first words. One with no similar article counts as an event of its own, which an empty `event` shows.
Two articles that share a number in `related` could fairly be taken for one event or for two.
"""

import csv
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from training.story_pairs import Row


class Event(NamedTuple):
    name: str
    related: frozenset[str]

    def same_as(self, other: "Event") -> bool | None:
        """None where either answer is fair."""
        if self.name == other.name:
            return True
        return False if self.related.isdisjoint(other.related) else None


def labelled_events() -> dict[Row, Event]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        lines = list(csv.DictReader(file, delimiter="\t", restval=""))
    return {
        (line["file"], int(line["row"])): Event(
            line["event"] or f"alone {number}", frozenset(line["related"].split())
        )
        for number, line in enumerate(lines)
    }


def stray_share(events: Mapping[Row, Event], stories: Mapping[Row, int]) -> float:
    """The share of stories of two or more articles that hold one which is surely not of their main event."""
    members = defaultdict(list)
    for row, event in events.items():
        members[stories[row]].append(event)
    return fmean(_has_stray(story) for story in members.values() if len(story) > 1)


def event_recall(events: Mapping[Row, Event], stories: Mapping[Row, int]) -> float:
    """The share of its event's other articles that an article's story has, on average (B-cubed recall)."""
    sizes = Counter(event.name for event in events.values())
    parts = Counter((event.name, stories[row]) for row, event in events.items())
    return fmean(
        (parts[event.name, stories[row]] - 1) / (sizes[event.name] - 1)
        for row, event in events.items()
        if sizes[event.name] > 1
    )


def _has_stray(story: list[Event]) -> bool:
    ((name, _),) = Counter(event.name for event in story).most_common(1)
    main = [event for event in story if event.name == name]
    return any(all(event.same_as(other) is False for other in main) for event in story)
