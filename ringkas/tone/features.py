"""The terms that the tone models weigh, the same in training and in use."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from ringkas.text.document import Document, Sentence
from ringkas.text.profiles import DEFAULT
from ringkas.text.words import vocabulary
from ringkas.tone.subjects import Subject

OPENING_SENTENCES = 6
MAX_MENTIONS = 5
MAX_WORDS = 60  # of one sentence
NEGATED = "~"
_NEGATION_WORDS = 3
_NEGATIONS = "tidak tak bukan belum tanpa nggak enggak gak"
_DENIALS = "bantah membantah dibantah tepis menepis cegah mencegah"
_NEGATORS = frozenset(f"{_NEGATIONS} {_DENIALS}".split())
_NEAR_WORDS = 4


class Passage(NamedTuple):
    """Terms that share a weight, and the sentence they came from (empty if from none)."""

    terms: Sequence[str]
    weight: float
    text: str = ""


_BIAS = Passage(["&"], 1.0)


def article_passages(document: Document) -> list[Passage]:
    """The headline and the opening sentences, each counting for less than the one before."""
    passages = []
    for place, sentence in enumerate(islice(_sentences(document), OPENING_SENTENCES + 1)):
        terms = _terms(sentence.tokens[:MAX_WORDS])
        passages.append(Passage(terms, 1 / (1 + place * 0.5) / math.sqrt(len(terms) + 4), sentence.text))
    return [*passages, _BIAS] if passages else []


def subject_passages(document: Document, subject: Subject, article: Mapping[str, float]) -> list[Passage]:
    """The sentences that name the subject, and the article's tone. Empty if it is never named."""
    passages: list[Passage] = []
    found = ((one, match) for one in _sentences(document) if (match := subject.pattern.search(one.text)))
    read = vocabulary(DEFAULT).read
    for place, (sentence, match) in enumerate(islice(found, MAX_MENTIONS)):
        before = [word.token for word in read(sentence.text[: match.start()])][-MAX_WORDS:]
        after = [word.token for word in read(sentence.text[match.end() :])][:MAX_WORDS]
        terms = _terms([*before, "@", *after])
        near = [f"<{word}" for word in before[-_NEAR_WORDS:]] + [f">{word}" for word in after[:_NEAR_WORDS]]
        weight = 1 / (1 + place)
        passages.append(Passage(terms, weight / math.sqrt(len(terms) + 4), sentence.text))
        passages.append(Passage(near, weight * 0.25, sentence.text))
    if passages:
        for tone, probability in article.items():
            passages.append(Passage([f"{tone}&"], probability * 2))
            passages.append(Passage([f"{tone}&{word}" for word in subject.words[:1]], probability * 0.5))
    return passages


def _sentences(document: Document) -> Iterator[Sentence]:
    """The headline and the sentences that have words. An article with no text repeats its headline there."""
    headline = document.title.tokens if document.title else []
    if document.title and headline:
        yield document.title
    yield from (one for one in document.sentences if one.tokens and one.tokens != headline)


def _terms(tokens: Sequence[str]) -> list[str]:
    """Words, marked where a negation or denial governs them, and pairs of neighbouring words."""
    words = list(tokens)
    if not _NEGATORS.isdisjoint(tokens):
        for place, token in enumerate(tokens):
            if token in _NEGATORS:
                scope = slice(place + 1, place + 1 + _NEGATION_WORDS)
                words[scope] = [NEGATED + word for word in tokens[scope]]
    words += map(" ".join, pairwise(tokens))
    return words
