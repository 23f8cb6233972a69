"""Rebuild the word list that separates glued words: `python -m training.word_frequencies`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import log
from typing import Any

from ringkas.text.frequencies import PATH
from ringkas.text.layout import normalize
from training.corpora import rows

_WORD = re.compile(r"(?<![\w@#/])[A-Za-z]{2,24}(?![\w@/])")
# These crawls lost the spaces around links. Their Tribunnews articles did not.
_GLUED_CRAWLS = ("gikirima/", "fioraagnesia/", "ABDHanifAzhari/")
_MIN_ARTICLES = 3


def is_glued(row: dict[str, Any]) -> bool:
    return row["origin"].startswith(_GLUED_CRAWLS) and row["portal"] != "tribunnews.com"


def costs(articles: Iterable[dict[str, Any]]) -> dict[str, int]:
    """The rounded negative log probability of each word, as written, that several articles use."""
    counts: Counter[str] = Counter()
    in_articles: Counter[str] = Counter()
    in_intact_articles: Counter[str] = Counter()
    pairs: Counter[str] = Counter()
    portals: defaultdict[str, set[str]] = defaultdict(set)
    for row in articles:
        words = _WORD.findall(normalize(row["text"]))
        counts.update(words)
        in_articles.update(set(words))
        in_intact_articles.update(() if is_glued(row) else set(words))
        for word in set(words):
            portals[word].add(row["portal"])
        pairs.update({first + second for first, second in pairwise(words)})

    def is_word(word: str) -> bool:
        """A join that recurs, such as `PrabowoSubianto`, is more common with its space."""
        if 2 * pairs[word] > in_articles[word] and not word.islower():
            return False
        if in_intact_articles[word] >= 2:
            return True
        is_mixed_case = not (word.islower() or word.istitle() or word.isupper())
        is_widespread = len(portals[word]) > 1 or word.isupper()
        return not pairs[word] and is_widespread and in_articles[word] >= _MIN_ARTICLES * (1 + is_mixed_case)

    total = counts.total()
    return {word: round(log(total / count)) for word, count in counts.items() if is_word(word)}


def main() -> None:
    found = costs(rows("topics_train") + rows("articles_unlabelled"))
    PATH.write_text("".join(f"{word}\t{found[word]}\n" for word in sorted(found)), encoding="utf-8")
    print(len(found), "words")


if __name__ == "__main__":
    main()
