"""The terms that the tone models weigh, the same in training and in use."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ringkas.text.document import Document, Sentence
from ringkas.text.profiles import DEFAULT
from ringkas.text.words import vocabulary
from ringkas.tone.subjects import SubjectMention, ToneSubject

# A term is a word or a pair of words, or a word after one of these marks.
NEGATED, BEFORE, AFTER, IN_NAME = "~", "<", ">", "="
BIAS = "&"

# The headline and the opening sentences: news puts what happened first, and background after it.
_OPENING_WEIGHTS = (1, 0.7, 0.3, 0.2, 0.15, 0.15, 0.15)
MAX_MENTIONS = 6
_MENTION_DECAY = 0.4
_MAX_WORDS = 60  # of one sentence
_NEAR_WORDS = 4
_DIGIT = re.compile(r"\d")

_NEGATIONS = "tidak tak bukan belum tanpa nggak enggak gak ga nihil gagal batal urung"
_DENIALS = "bantah membantah bantahan tepis menepis sangkal menyangkal"
_PREVENTIONS = "cegah mencegah pencegahan hindari menghindari terhindar antisipasi mengantisipasi"
_NEGATORS = frozenset(f"{_NEGATIONS} {_DENIALS} {_PREVENTIONS}".split())
_NEGATED_WORDS = 3
# `tak hanya` (not only) negates nothing, and a `tapi` (but) ends a negation.
_ENDS_NEGATION = frozenset(("hanya", "cuma", "sekadar", "tapi", "tetapi", "namun", "melainkan", "karena"))


class Passage(NamedTuple):
    """Terms that share a weight, and the sentence they came from (empty if from none)."""

    terms: Sequence[str]
    weight: float
    text: str = ""


def article_passages(document: Document) -> list[Passage]:
    """Empty for a text with no words. A headline alone weighs as much as a whole article."""
    opening = list(zip(_sentences(document), _OPENING_WEIGHTS, strict=False))
    length = math.hypot(*(weight for _, weight in opening))
    passages = [_passage(one.tokens[:_MAX_WORDS], weight / length, one.text) for one, weight in opening]
    return [*passages, Passage([BIAS], 1)] if passages else []


def subject_passages(document: Document, subject: ToneSubject, article: Mapping[str, float]) -> list[Passage]:
    """The sentences that name the subject, and the article's tone. Empty if it is never named.

    Words count apart on each side of the name, which tells who did what to whom. The article's tone counts
    together with what shows the subject's part in it: a `Polres` is seldom to blame for a crime.
    """
    body = [sentence.text for sentence in document.sentences if sentence.tokens]
    mentions = subject.find(document.title.text if document.title else None, body, MAX_MENTIONS)
    if not mentions:
        return []
    weights = [1 / (1 + _MENTION_DECAY * place) for place in range(len(mentions))]
    sides = list(map(_sides, mentions))
    prominence = _prominence(mentions, body)
    passages = [
        Passage([BIAS], 1),
        Passage([IN_NAME + word for word in subject.words], 0.3),
        Passage(prominence, 0.7),
    ]
    for mention, (before, after), weight in zip(mentions, sides, weights, strict=True):
        passages += _around(before, after, weight / math.hypot(*weights), mention.sentence)
    before, after = sides[0]
    role = [IN_NAME + subject.words[0], BEFORE + "".join(before[-1:]), AFTER + "".join(after[:1])]
    for tone, probability in article.items():
        for signs, weight in ([""], 2), (prominence, 0.7), (role, 0.35):
            passages.append(Passage([f"{tone}{BIAS}{sign}" for sign in signs], weight * probability))
    return passages


def _prominence(mentions: Sequence[SubjectMention], body: list[str]) -> list[str]:
    """How early and how often the subject is named. A passing mention is neutral in most news."""
    first = 0 if mentions[0].in_headline else 1 + min(body.index(mentions[0].sentence), 2)
    return [f"first:{first}", *(f"mentions:{n}" for n in (2, 3, 4, MAX_MENTIONS) if len(mentions) >= n)]


def _sentences(document: Document) -> Iterator[Sentence]:
    """The headline and the sentences that have words. An article with no text repeats its headline there."""
    headline = document.title.tokens if document.title else []
    if document.title and headline:
        yield document.title
    yield from (one for one in document.sentences if one.tokens and one.tokens != headline)


def _around(before: list[str], after: list[str], weight: float, text: str) -> list[Passage]:
    words = _negate([*before, "@", *after])
    left = [BEFORE + word for word in reversed(words[: len(before)])]
    right = [AFTER + word for word in words[len(before) + 1 :]]
    passages = [
        _passage([*before, "@", *after], weight, text),
        Passage(left[:_NEAR_WORDS] + right[:_NEAR_WORDS], 0.25 * weight, text),
        Passage(left[_NEAR_WORDS:] + right[_NEAR_WORDS:], 0.075 * weight, text),
    ]
    return [passage for passage in passages if passage.terms]


def _sides(mention: SubjectMention) -> tuple[list[str], list[str]]:
    read = vocabulary(DEFAULT).read
    before, after = read(mention.sentence[: mention.start]), read(mention.sentence[mention.end :])
    return [word.token for word in before[-_MAX_WORDS:]], [word.token for word in after[:_MAX_WORDS]]


def _passage(tokens: Sequence[str], weight: float, text: str) -> Passage:
    """Words and pairs of words. All numbers are one word, and so are a sentence's start and its end."""
    words = [token if token.isalpha() or not _DIGIT.search(token) else "#" for token in tokens]
    terms = [*_negate(words), *map(" ".join, pairwise(["^", *words, "$"]))]
    return Passage(terms, weight / math.sqrt(len(terms) + 6), text)


def _negate(words: list[str]) -> list[str]:
    """The words, marked where a negation, a denial or a prevention governs them."""
    if _NEGATORS.isdisjoint(words):
        return words
    marked, left = [], 0
    for word in words:
        left = 0 if word in _ENDS_NEGATION else left
        marked.append(NEGATED + word if left > 0 else word)
        left = _NEGATED_WORDS if word in _NEGATORS else left - 1
    return marked
