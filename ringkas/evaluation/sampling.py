"""Seeded samples, and train and test splits that keep related articles on one side.

Only `Random.random` is used, since Python promises the same sequence from it in every version.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import TypeVar

from ringkas.errors import InputError

T = TypeVar("T")


def shuffled(items: Iterable[T], seed: int) -> list[T]:
    chance = Random(seed)
    return sorted(items, key=lambda _: chance.random())


def draw(items: Iterable[tuple[str, T]], size: int | None, seed: int) -> list[T]:
    """A random sample of (class, item) pairs with equally many of each class, in the order given.

    With no `size`, each class gives as many as the smallest has. No more than `size` items of a class are
    held in memory.
    """
    chance = Random(seed)
    classes: dict[str, list[tuple[float, int, T]]] = defaultdict(list)
    for place, (name, item) in enumerate(items):
        heapq.heappush(classes[name], (chance.random(), place, item))
        if size and len(classes[name]) > size:
            heapq.heappop(classes[name])
    if not classes:
        return []
    each = _class_size({name: len(members) for name, members in classes.items()}, size)
    drawn = [entry for members in classes.values() for entry in heapq.nlargest(each, members)]
    return [item for _, _, item in sorted(drawn, key=lambda entry: entry[1])]


def _class_size(available: dict[str, int], size: int | None) -> int:
    if size is None:
        return min(available.values())
    each = size // len(available)
    if not each:
        raise InputError(f"a sample of {size:,} cannot hold one of each of {len(available):,} classes")
    short = sorted((count, name) for name, count in available.items() if count < each)
    if short and len(available) > 1:
        listed = ", ".join(f"{name} ({count:,})" for count, name in short[:10])
        raise InputError(
            f"a balanced sample of {size:,} needs {each:,} articles of each class, and these have fewer: "
            f"{listed}. Lower --size, or choose the classes with --only"
        )
    return each


def split_off(groups: Sequence[Hashable], classes: Sequence[str], share: float, seed: int) -> list[bool]:
    """Whether each item goes to the test set: whole groups, and close to `share` of every class."""
    members: dict[Hashable, Counter[str]] = defaultdict(Counter)
    for group, name in zip(groups, classes, strict=True):
        members[group][name] += 1
    wanted = {name: count * share for name, count in Counter(classes).items()}
    chosen = set()
    for group in shuffled(members, seed):
        # A group is taken if it brings the classes nearer to their quotas, by squared error.
        if sum(count * (2 * wanted[name] - count) for name, count in members[group].items()) >= 0:
            chosen.add(group)
            for name, count in members[group].items():
                wanted[name] -= count
    if len(chosen) in (0, len(members)):
        raise InputError(
            f"{len(groups):,} articles in {len(members):,} stories are too few to set {share:.0%} aside"
        )
    return [group in chosen for group in groups]


def merge_groups(groups: Sequence[Hashable], originals: Sequence[int | None]) -> list[Hashable]:
    """Each item's group, after merging the group of every copy with that of its original."""
    parents = {group: group for group in groups}

    def root(group: Hashable) -> Hashable:
        while parents[group] != group:
            parents[group] = parents[parents[group]]
            group = parents[group]
        return group

    for copy, original in enumerate(originals):
        if original is not None:
            parents[root(groups[copy])] = root(groups[original])
    return list(map(root, groups))
