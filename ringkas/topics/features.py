"""From an article's words to weighted terms, the same in training and in use."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ringkas.text.document import Document
from ringkas.text.stemming import STEMMERS
from ringkas.text.stopwords import STOPWORDS

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]

LEAD_WORDS = 20
OPENING_WORDS = 120


class Words(NamedTuple):
    """All that a topic model reads of an article.

    These are tokens and not the document's stems: a model applies the stemmer that it was trained with,
    whichever profile prepared the document.
    """

    title: list[str]
    body: list[str]
    indonesian: bool = True


def words_of(document: Document) -> Words:
    body: list[str] = []
    for sentence in document.sentences:
        body += sentence.tokens
    return Words(list(document.title.tokens) if document.title else [], body, document.indonesian)


def is_content_term(term: str) -> bool:
    """Whether a term may enter a vocabulary. Single letters, dates and amounts say nothing of the topic."""
    return len(term) > 1 and not term.removeprefix("rp")[:1].isdigit()


@dataclass(frozen=True, slots=True)
class Features:
    stemmer: str
    emphasis: bool
    """Weight words by position, with sublinear tf. Otherwise a weight is plain tf · idf."""

    def count(self, words: Words) -> Counter[str]:
        """Term counts. Without a stemmer, stop words are left in for speed; no vocabulary has them."""
        title, body, _ = words
        if self.emphasis:
            # A word counts 8 in the title, 5 in the lead, 2 in the opening and 1 later. `weigh` halves this.
            tokens = chain(title * 8, body[:LEAD_WORDS] * 3, body[:OPENING_WORDS], body)
        else:
            tokens = chain(title, body)
        if self.stemmer == "none":
            return Counter(tokens)
        return Counter(map(STEMMERS[self.stemmer], (word for word in tokens if word not in STOPWORDS)))

    def weigh(self, counts: Floats, idf: Floats) -> Floats:
        return (np.log1p(counts / 2) if self.emphasis else counts) * idf

    def as_written(self, terms: Iterable[str], words: Words) -> tuple[str, ...]:
        """For each term, the article's first word that gave it."""
        if self.stemmer == "none":
            return tuple(terms)
        stem = STEMMERS[self.stemmer]
        first = {stem(word): word for word in reversed(words.title + words.body) if word not in STOPWORDS}
        return tuple(first[term] for term in terms)
