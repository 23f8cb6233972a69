"""Fits the weights in ringkas/stories/evidence.py on the tuning and hard pairs, and cross-validates them.

python -m training.story_weights
"""

from collections import defaultdict
from collections.abc import Sequence
from unittest.mock import patch

from sklearn.linear_model import LogisticRegression

from ringkas.entities.finder import find_document_entities
from ringkas.stories import evidence
from ringkas.stories.centroids import centroid_of
from ringkas.stories.evidence import Evidence
from ringkas.stories.grouping import Arrival, Grouping
from ringkas.text.document import preprocess
from training.stories import score
from training.story_pairs import Item, Pair, Row, corpus, labelled

_FOLDS = 5
_BUNDLE = 100
_LOOSENESS = 30  # the inverse of the penalty on large weights

Arrivals = dict[Row, Arrival]
Examples = dict[Pair, Evidence]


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


def replay(arrivals: Arrivals, pairs: Sequence[Pair], weights: Evidence) -> tuple[dict[Row, int], Examples]:
    """Each article's story, and for each pair how its later article compared with the other's story."""
    earlier = defaultdict(list)
    for pair in pairs:
        first, second = sorted((arrivals[pair.one].id, arrivals[pair.other].id))
        earlier[second].append((first, pair))
    grouping = Grouping()
    placed: dict[int, int] = {}
    examples: Examples = {}
    with patch.object(evidence, "WEIGHTS", weights):
        for arrival in arrivals.values():
            for first, pair in earlier[arrival.id]:
                if found := evidence.weigh(grouping.discounted(arrival), grouping.stories[placed[first]]):
                    examples[pair] = found
            placed[arrival.id] = grouping.place(arrival)
            if len(placed) % _BUNDLE == 0:
                placed |= grouping.gather(grouping.strays)
    return {row: placed[arrival.id] for row, arrival in arrivals.items()}, examples


def learn(arrivals: Arrivals, pairs: Sequence[Pair]) -> Evidence:
    """Stories depend on the weights and the weights on the stories, so it takes turns, from overlap alone."""
    weights = Evidence._make([0] * len(Evidence._fields))._replace(overlap=2.5, constant=-5)
    for _ in range(2):
        _, examples = replay(arrivals, pairs, weights)
        model = LogisticRegression(C=_LOOSENESS, fit_intercept=False, solver="newton-cholesky")
        model.fit(list(examples.values()), [pair.same for pair in examples])
        weights = Evidence._make(round(float(weight), 2) for weight in model.coef_[0])
    return weights


def cross_validate(arrivals: Arrivals, pairs: Sequence[Pair]) -> dict[Pair, bool]:
    """Whether each pair ends in one story, under weights that were learnt without it."""
    together: dict[Pair, bool] = {}
    for fold in range(_FOLDS):
        weights = learn(arrivals, [pair for n, pair in enumerate(pairs) if n % _FOLDS != fold])
        stories, _ = replay(arrivals, (), weights)
        together |= {pair: stories[pair.one] == stories[pair.other] for pair in pairs[fold::_FOLDS]}
    return together


def main() -> None:
    arrivals = arrivals_of(corpus("full texts") + corpus("teasers"))
    parts = {part: labelled(part) for part in ("tuning", "hard")}
    parts["both"] = parts["tuning"] + parts["hard"]
    print(learn(arrivals, parts["both"]))
    together = cross_validate(arrivals, parts["both"])
    for name, pairs in parts.items():
        precision, recall = score(pairs, together.__getitem__)
        print(
            f"{name:7} {len(pairs):5} pairs, cross-validated: precision {precision:.3f}, recall {recall:.3f}"
        )


if __name__ == "__main__":
    main()
