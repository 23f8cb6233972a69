"""Scores the name finder against marked names."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ringkas.entities.entity import KINDS, Entity

# A name as written, and its kind.
Marked = tuple[str, str]


@dataclass(frozen=True, slots=True)
class NameScores:
    precision: float
    recall: float
    f1: float
    marked: int
    found: int


def found_names(entities: Iterable[Entity], sentence: int | None = None) -> list[Marked]:
    """Every mention, or those in one sentence."""
    return [
        (mention.text, entity.kind)
        for entity in entities
        for mention in entity.occurrences
        if sentence in (None, mention.sentence)
    ]


def score_names(texts: Iterable[tuple[Iterable[Marked], Iterable[Marked]]]) -> dict[str, NameScores]:
    """Scores by kind and for `all`, from each text's marked and found mentions.

    A mention is right if its kind and all its characters are. Spaces do not count, since cleaning may
    change them.
    """
    marked, found, right = Counter[str](), Counter[str](), Counter[str]()
    for pair in texts:
        gold, ours = (Counter(("".join(name.split()), kind) for name, kind in names) for names in pair)
        for total, names in ((marked, gold), (found, ours), (right, gold & ours)):
            total.update(kind for _, kind in names.elements())
    scores: dict[str, NameScores] = {kind: _scores(right[kind], marked[kind], found[kind]) for kind in KINDS}
    return {**scores, "all": _scores(right.total(), marked.total(), found.total())}


def _scores(right: int, marked: int, found: int) -> NameScores:
    return NameScores(
        right / (found or 1), right / (marked or 1), 2 * right / (marked + found or 1), marked, found
    )
