"""The words of any text with their places and index terms, for search and highlighting."""

from collections.abc import Iterator
from typing import NamedTuple

from ringkas.text.names import find_names
from ringkas.text.profiles import DEFAULT, Profile
from ringkas.text.quotations import find_quotations
from ringkas.text.sentences import sentence_spans
from ringkas.text.tokens import close_hyphens
from ringkas.text.words import vocabulary


class Term(NamedTuple):
    start: int
    end: int
    token: str
    stem: str  # Empty for a word that is filtered out.


def find_terms(text: str, profile: Profile = DEFAULT) -> Iterator[Term]:
    """Every word, by the rules of `preprocess` but with nothing cleaned: `text[start:end]` is the word."""
    spans = sentence_spans(text, find_quotations(text))
    sentences = [text[start:end] for start, end in spans]
    words = list(map(vocabulary(profile).read, sentences))
    names = find_names(sentences, words)
    for (offset, _), sentence, its_words in zip(spans, map(close_hyphens, sentences), words, strict=True):
        end = 0
        for word in its_words:
            start = sentence.index(word.written, end)
            end = start + len(word.written)
            yield Term(
                offset + start, offset + end, word.token, word.token if word.token in names else word.stem
            )
