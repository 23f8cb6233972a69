"""How well cleaning repairs the damage that scrapers do at links: `python -m benchmarks.scraped_text`.

Intact articles are damaged around their names, which is where portals put links, so the answer is known.
"""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import Any

from ringkas.text.cleaning import clean
from ringkas.text.glued_words import separate_words
from ringkas.text.sentences import split_sentences
from training.corpora import rows

Row = dict[str, Any]

LINKS_PER_ARTICLE = 3
_NAME = re.compile(r"(?<=[a-z,]) ((?:[A-Z][A-Za-z]+ ){0,3}[A-Z][A-Za-z]+)\b( ?)")


def cleaned(articles: Sequence[Row]) -> list[Row]:
    return [row | {"text": clean(row["text"], row["title"])} for row in articles]


def intact_articles() -> list[Row]:
    """IndoSum's test articles. The crawls of `topics_test` have real joins, so they cannot serve."""
    return [row | {"text": " ".join(row["sentences"])} for row in rows("summaries_test")]


def damage(text: str, random: Random, link: Callable[[str], str]) -> str:
    """Replace a few names, and the spaces around them, by what `link` makes of them."""
    names = list(_NAME.finditer(text))
    chosen = {name.start() for name in random.sample(names, min(LINKS_PER_ARTICLE, len(names)))}
    return _NAME.sub(lambda name: link(name[1]) if name.start() in chosen else name[0], text)


def joins_mended(articles: Sequence[Row]) -> float:
    """The share of the spaces lost around names that come back."""
    random = Random(0)
    lost = mended = 0
    for row in articles:
        glued = damage(row["text"], random, lambda name: name)
        missing = _spaces(row["text"]) - _spaces(glued)
        lost += len(missing)
        mended += len(missing & _spaces(separate_words(glued, row["title"])))
    return mended / lost


def words_changed(articles: Sequence[Row]) -> float:
    """The share of words that get a space, in text as it was published."""
    added = words = 0
    for row in articles:
        count = len(row["text"].split())
        words += count
        added += len(separate_words(row["text"], row["title"]).split()) - count
    return added / words


def sentences_rejoined(articles: Sequence[Row], line_per_word: bool) -> float:
    """Of the sentences with a name on a line of its own, the share that come out whole."""
    random = Random(0)
    broken = whole = 0
    for row in articles:
        text = damage(
            row["text"],
            random,
            lambda name: "\n{}\n".format(name.replace(" ", "\n" if line_per_word else " ")),
        )
        found = set(split_sentences(clean(text.replace("\n\n", "\n"), row["title"])))
        for sentence in split_sentences(row["text"]):
            if sentence not in text:
                broken += 1
                whole += sentence in found
    return whole / broken


def _spaces(text: str) -> set[int]:
    """Where the spaces are, as counts of the other characters before them."""
    return set(accumulate(map(len, text.split())))


def main() -> None:
    articles = cleaned(rows("topics_test"))  # Neither set gave a word to the word list.
    print(f"Joins around names mended:        {joins_mended(articles):.1%}")
    print(f"Words of intact text changed:     {words_changed(intact_articles()):.3%}")
    print(f"Sentences whole, a line per link: {sentences_rejoined(articles, line_per_word=False):.1%}")
    print(f"Sentences whole, a line per word: {sentences_rejoined(articles, line_per_word=True):.1%}")


if __name__ == "__main__":
    main()
