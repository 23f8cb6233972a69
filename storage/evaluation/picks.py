"""Picks that follow their sentences when an article is corrected, or split another way.

A pick is kept with the words of its sentences. While the article still has them all, the reference holds
their present positions. Otherwise the pick is outdated: it stays on record, and scores nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ringkas.text.document import preprocess
from storage.archive.articles import Article

Picked = tuple[int, str | None]  # a position, and the sentence that stood there


def sentences_of(article: Article) -> list[str]:
    """The sentences that positions count, in summaries and picks alike."""
    return split(article.sentences or article.text, article.title)


def split(text: str | Sequence[str], title: str | None) -> list[str]:
    return [sentence.text for sentence in preprocess(text, title).sentences]


def quote(positions: Iterable[int], sentences: Sequence[str]) -> list[Picked]:
    return [(n, sentences[n] if 0 <= n < len(sentences) else None) for n in sorted(set(positions))]


def locate(picked: Sequence[Picked], sentences: Sequence[str]) -> list[int]:
    """The current positions of the picked sentences that remain. Of identical ones, the nearest is taken."""
    if all(position < len(sentences) and sentences[position] == text for position, text in picked):
        return [position for position, _ in picked]
    places = defaultdict(list)
    for position, sentence in enumerate(sentences):
        places[_letters(sentence)].append(position)
    found = []
    for position, text in picked:
        if text is not None and (twins := places[_letters(text)]):
            found.append(min((abs(place - position), place) for place in twins)[1])
            twins.remove(found[-1])
    return sorted(found)


def follow(picked: Sequence[Picked], sentences: Sequence[str]) -> list[int] | None:
    """Where a pick stands now, or None if it is outdated."""
    found = locate(picked, sentences)
    return found if len(found) == len(picked) else None


def _letters(sentence: str) -> str:
    """Without spaces, so that a sentence equals its tokenized copy."""
    return "".join(sentence.split())
