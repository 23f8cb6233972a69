"""How far two texts are about the same thing, by the words that they share."""

import re

from ringkas.text.stemming import stem
from ringkas.text.stopwords import STOPWORDS

SAME_WORDS = 0.9  # the share of its words by which a text is still recognized after an edit

_WORD = re.compile(r"[^\W_]{3,}")
_MIN_ROOT = 4  # a shorter root turns up inside unrelated words


def content_words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower())) - STOPWORDS


def word_share(reference: str, text: str) -> float:
    """The share of the reference's content words that the text has. 1 if the reference has none."""
    words = content_words(reference)
    return len(words & content_words(text)) / len(words) if words else 1.0


def headline_share(headline: str, text: str) -> float:
    """Like `word_share`, for a short reference. Headlines drop affixes, so a word's root counts too."""
    words, text = content_words(headline), text.lower()
    found = sum(word in text or (len(root := stem(word)) >= _MIN_ROOT and root in text) for word in words)
    return found / len(words) if words else 1.0


def matches_headline(headline: str, text: str, share: float) -> bool:
    """Whether at least that share of all the headline's words are in the text as written."""
    words = set(_WORD.findall(headline.lower()))
    return len(words.intersection(_WORD.findall(text.lower()))) >= share * len(words)
