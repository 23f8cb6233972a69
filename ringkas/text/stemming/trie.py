"""A tree of letters, which finds all the keys that a word starts with in one short walk."""

from collections.abc import Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class Trie(Generic[T]):
    """Each node holds the values of its own key and of all the shorter ones that are its prefixes."""

    __slots__ = ("_branches", "_values")

    def __init__(self, entries: Iterable[tuple[str, T]] = (), inherited: tuple[T, ...] = ()) -> None:
        self._branches: dict[str, Trie[T]] = {}
        self._values = inherited
        for key, value in entries:
            self._add(key, value)

    def matches(self, letters: str) -> tuple[T, ...]:
        """The values of the keys that these letters start with, in the order of the entries."""
        node = self
        for letter in letters:
            if letter not in node._branches:
                break
            node = node._branches[letter]
        return node._values

    def _add(self, key: str, value: T) -> None:
        node = self
        for letter in key:
            if letter not in node._branches:
                node._branches[letter] = Trie(inherited=node._values)
            node = node._branches[letter]
        node._values += (value,)
        for branch in node._branches.values():
            branch._add("", value)
