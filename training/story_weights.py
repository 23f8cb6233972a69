"""Fits the weights in ringkas/stories/evidence.py on the labelled events and the tuning and hard pairs.

python -m training.story_weights
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from sklearn.linear_model import LogisticRegression

from ringkas.entities.finder import find_document_entities
from ringkas.stories import evidence
from ringkas.stories.centroids import centroid_of
from ringkas.stories.evidence import Evidence, Weights
from ringkas.stories.grouping import Arrival, Grouping
from ringkas.text.document import preprocess
from training.stories import score
from training.story_events import Event, event_recall, labelled_events, stray_share
from training.story_pairs import Item, Pair, Row, corpus, labelled

_LAST_DAY = 14  # of June 2025. Strays are measured on the later days.
_ROUNDS = 3
_BUNDLE = 50
_LOOSENESS = 2  # the inverse of the penalty on large weights
_RELATED = 0.6  # the target for two articles that could be taken for one event or for two
_PAIR_WEIGHT = 2  # the pairs come from many more days than the events

Arrivals = dict[Row, Arrival]


class Comparison(NamedTuple):
    """A report beside a candidate story, as that stood when the report arrived."""

    row: Row
    members: list[Row]
    evidence: Evidence


class Example(NamedTuple):
    evidence: Evidence
    same: float  # the share of the story's articles that are of the report's event
    weight: float


def arrivals_of(items: Sequence[Item]) -> Arrivals:
    arrivals = {}
    for number, item in enumerate(items):
        document = preprocess(item.text, item.title)
        document = document if document.sentences else preprocess([item.title])
        entities = find_document_entities(document)
        arrivals[item.row] = Arrival(
            number, centroid_of(document, item.source, item.published_at, True, entities)
        )
    return arrivals


def replay(arrivals: Arrivals, weights: Weights) -> tuple[dict[Row, int], list[Comparison]]:
    """Each article's story under these weights, and the comparisons that were made on the way."""
    grouping = Grouping()
    members: dict[int, list[Row]] = defaultdict(list)
    comparisons = []
    with patch.object(evidence, "WEIGHTS", weights):
        for row, arrival in arrivals.items():
            for story_id in filter(grouping.stories.__contains__, grouping.candidates(arrival)):
                if found := evidence.weigh(grouping.discounted(arrival), grouping.stories[story_id]):
                    comparisons.append(Comparison(row, members[story_id].copy(), found))  # noqa: PERF401
            members[grouping.place(arrival)].append(row)
            if arrival.id % _BUNDLE == 0:
                for stray, story_id in grouping.gather(grouping.strays).items():
                    members[story_id] += members.pop(stray)
    return {row: story_id for story_id, rows in members.items() for row in rows}, comparisons


def examples_of(
    comparisons: Sequence[Comparison], events: Mapping[Row, Event], pairs: Sequence[Pair]
) -> Iterator[Example]:
    paired = {frozenset((pair.one, pair.other)): pair.same for pair in pairs}
    for row, members, found in comparisons:
        weight = len(members) ** -0.25  # or the few largest stories would decide for all
        if row in events and (
            known := [events[row].same_as(events[one]) for one in members if one in events]
        ):
            yield Example(found, fmean(_RELATED if same is None else same for same in known), weight)
        if answers := [paired[pair] for one in members if (pair := frozenset((row, one))) in paired]:
            yield Example(found, fmean(answers), weight * _PAIR_WEIGHT)


def learn(arrivals: Arrivals, events: Mapping[Row, Event], pairs: Sequence[Pair]) -> Weights:
    """Stories depend on the weights and the weights on the stories, so it takes turns, from overlap alone."""
    start = Evidence._make([0] * len(Evidence._fields))._replace(overlap=5, constant=-2.5)
    weights = Weights(start, start)
    for _ in range(_ROUNDS):
        examples = list(examples_of(replay(arrivals, weights)[1], events, pairs))
        weights = Weights(
            full=_regress([one for one in examples if not one.evidence.brevity]),
            short=_regress([one for one in examples if one.evidence.brevity]),
        )
    return weights


def _regress(examples: Sequence[Example]) -> Evidence:
    """An example counts as one event by its share, and as two by the rest."""
    measures, same, weight = map(np.array, zip(*examples, strict=True))
    model = LogisticRegression(C=_LOOSENESS, solver="newton-cholesky").fit(
        np.tile(measures[:, :-1], (2, 1)),
        np.repeat([True, False], len(examples)),
        np.concatenate([weight * same, weight * (1 - same)]),
    )
    return Evidence._make(round(float(weight), 2) for weight in (*model.coef_[0], *model.intercept_))


def main() -> None:
    full_texts = [item for item in corpus("full texts") if item.published_at.day <= _LAST_DAY]
    arrivals, events = arrivals_of(full_texts + corpus("teasers")), labelled_events()
    pairs = [
        pair for pair in labelled("tuning") + labelled("hard") if {pair.one, pair.other} <= arrivals.keys()
    ]
    weights = learn(arrivals, events, pairs)
    stories, _ = replay(arrivals, weights)
    print(weights, "On the labels that they were fitted to:", sep="\n")
    for name, teasers in ("full texts", False), ("teasers", True):
        part = {row: event for row, event in events.items() if (row[0] == "feed_items") == teasers}
        print(f"{name}: strays in {stray_share(part, stories):.1%}, recall {event_recall(part, stories):.3f}")
    precision, recall = score(pairs, lambda pair: stories[pair.one] == stories[pair.other])
    print(f"{len(pairs)} pairs: precision {precision:.3f}, recall {recall:.3f}")


if __name__ == "__main__":
    main()
