"""Picks that follow their sentences when an article is corrected, or split another way.

A pick is stored with the text of its sentences, so that they can be found again. If one cannot be found,
the pick is outdated: it is kept, but not scored.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from ringkas.text.document import preprocess
from storage.archive.articles import Article

Picked = tuple[int, str | None]  # a position, and the sentence that stood there
_MIN_LETTERS = 12  # A shorter piece could be inside another sentence by chance.


def sentences_of(article: Article) -> list[str]:
    """The article's sentences. Positions in summaries and picks are indices into this list."""
    return split(article.sentences or article.text, article.title)


def split(text: str | Sequence[str], title: str | None) -> list[str]:
    return [sentence.text for sentence in preprocess(text, title).sentences]


def quote(positions: Iterable[int], sentences: Sequence[str]) -> list[Picked]:
    return [(n, sentences[n] if 0 <= n < len(sentences) else None) for n in sorted(set(positions))]


def locate(picked: Sequence[Picked], sentences: Sequence[str]) -> list[list[int]]:
    """The present positions of each picked sentence: none if it is gone, several if it was split.

    Of identical sentences, the nearest is taken.
    """
    if all(position < len(sentences) and sentences[position] == text for position, text in picked):
        return [[position] for position, _ in picked]
    present = list(map(_letters, sentences))
    places = defaultdict(list)
    for position, letters in enumerate(present):
        places[letters].append(position)
    found = []
    for position, text in picked:
        letters = _letters(text or "")
        if text is not None and (twins := places[letters]):
            found.append([min((abs(place - position), place) for place in twins)[1]])
            twins.remove(found[-1][0])
        else:
            found.append(_resplit(letters, position, present))
    return found


def follow(picked: Sequence[Picked], sentences: Sequence[str]) -> list[int] | None:
    """The present positions of all the picked sentences, or None if one is gone."""
    found = locate(picked, sentences)
    return sorted(set(chain.from_iterable(found))) if all(found) else None


def _resplit(picked: str, old_position: int, present: Sequence[str]) -> list[int]:
    """Find a sentence that was merged into a longer one, or split into parts that keep half its text."""
    is_long = len(picked) >= _MIN_LETTERS
    holders = [
        position
        for position, letters in enumerate(present)
        if 0 < len(picked) < len(letters)
        and (picked in letters if is_long else letters.startswith(picked) or letters.endswith(picked))
    ]
    if holders:
        return [min(holders, key=lambda position: abs(position - old_position))]
    parts = {
        letters: n for n, letters in enumerate(present) if len(letters) >= _MIN_LETTERS and letters in picked
    }
    parts.pop(picked, None)
    return list(parts.values()) if 2 * sum(map(len, parts)) >= len(picked) else []


def _letters(sentence: str) -> str:
    """The text without spaces or a closing ellipsis, so that tokenized and shortened copies match it."""
    return "".join(sentence.removesuffix(" …").split())
