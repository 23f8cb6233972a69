"""Keyset pagination. Articles that are stored between two pages neither repeat nor hide a hit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import select

from ringkas.errors import InputError
from storage.search.ranking import relevance
from storage.search.selection import ArticleSelection
from storage.search.spellings import QueryTerm
from storage.tables.search import LAST_KEY, texts

WINDOW = 1000  # matches are ranked by relevance in groups of this size, newest first
_LARGEST_WINDOW = 5 * WINDOW  # a window grows if older articles are imported between two pages
_CURSOR = re.compile(r"[0-9a-f]{1,16}(?:-[0-9a-f]{1,16}){1,4}")


class Position(NamedTuple):
    """A hit's place in the results, from which a cursor is made. All fields but `score` are entry keys."""

    newest: int  # of all the matches, when the first page was made
    key: int
    score: int = 0
    first: int = 0  # of its window
    last: int = 0

    @property
    def window(self) -> int | None:
        """The window's size, unless it holds all the matches."""
        return WINDOW if self.first or 0 < self.last < self.newest else None

    def cursor(self) -> str:
        return "-".join(f"{number:x}" for number in (self if self.last else self[:2]))


def read_cursor(cursor: str, order: str) -> Position:
    numbers = [int(part, 16) for part in cursor.split("-")] if _CURSOR.fullmatch(cursor) else []
    if len(numbers) != (2 if order == "time" else 5) or max(numbers) > LAST_KEY:
        raise InputError(
            "that is not a cursor from a search in order of {order}; start from the first page", order=order
        )
    return Position(*numbers)


def by_time(selection: ArticleSelection, after: Position | None, size: int) -> Iterator[Position]:
    """The matches after a position, newest first. Fetches `size` of them at first, then growing batches."""
    while True:
        keys = selection.between(0, after.key - 1 if after else LAST_KEY).newest(size)
        for key in keys:
            yield (after := Position(after.newest if after else key, key))
        if len(keys) < size:
            return
        size = min(size * 4, WINDOW)


def by_relevance(
    selection: ArticleSelection, words: list[QueryTerm], after: Position | None
) -> Iterator[Position]:
    if after:
        keys = selection.between(after.first, after.last).newest(_LARGEST_WINDOW)
        yield from (
            p for p in _ranked(selection, words, keys, after) if (p.score, p.key) < (after.score, after.key)
        )
    while keys := selection.between(0, after.first - 1 if after else LAST_KEY).newest(WINDOW + 1):
        first = keys[WINDOW - 1] if len(keys) > WINDOW else 0
        after = Position(after.newest if after else keys[0], 0, 0, first, keys[0])
        yield from _ranked(selection, words, keys[:WINDOW], after)


def _ranked(
    selection: ArticleSelection, words: list[QueryTerm], keys: list[int], window: Position
) -> list[Position]:
    rows = selection.connection.execute(select(texts).where(texts.c.key.in_(keys)))
    scored = sorted(((relevance(terms, words), key) for key, terms in rows), reverse=True)
    return [Position(window.newest, key, score, window.first, window.last) for score, key in scored]
