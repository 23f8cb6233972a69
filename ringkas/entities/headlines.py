"""Sentence case for headlines, in which capitals say nothing about names."""

import re
from collections.abc import Container, Sequence

from ringkas.text.stemming import is_root, stem
from ringkas.text.wordlists import word_set

_WORD = re.compile(r"([A-Za-z]+)")
# Only headlines use these verbs without a prefix, so news hardly ever has them in lower case.
_VERBS = word_set("""
    beber berantas bina borong boyong cicil cicip desak galang gempur giring goda hajar hibur kepung kerek
    kuras lego libas papar picu rambah rampas senggol sentil tebas tengok tikung tuntut undang
""")


def to_sentence_case(headline: str, body: str, known: Container[str]) -> str:
    """Give each word the case that it has in the body, or else in most news. No character moves.

    `known` holds a word in lower case only if news usually writes it so.
    """
    pieces = _WORD.split(headline)  # The words are at the odd places.
    words = pieces[1::2]
    if 3 * sum([len(word) > 3 and word.islower() for word in words]) > len(words):
        return headline
    shouted = headline.isupper()
    cased = pieces.copy()
    for n in range(1, len(pieces), 2):
        word = pieces[n]
        if word not in body:
            cased[n] = _usual_case(word, body, known, shouted)
        elif not (word.isupper() or _in_phrase(pieces, n, body)):
            is_name = f" {word.lower()}" not in body and _in_mid_sentence(word, body)
            cased[n] = word if is_name else _usual_case(word, body, known, shouted)
    return "".join(cased)


def _usual_case(word: str, body: str, known: Container[str], shouted: bool) -> str:
    lower = word.lower()
    if word.isupper():
        if len(word) < 5 and (not shouted or lower not in known):
            return word
        if lower not in known:
            return word.title() if word.title() in known or shouted else word
    is_common = lower in known or lower in _VERBS or f" {lower}" in body
    return lower if is_common or (word not in known and is_root(stem(lower))) else word


def _in_phrase(pieces: Sequence[str], n: int, body: str) -> bool:
    """Whether the body has this word next to the same capitalised neighbour."""
    if n > 1 and "".join(pieces[n - 2 : n + 1]) in body:
        return True
    return n + 2 < len(pieces) and pieces[n + 2][0].isupper() and "".join(pieces[n : n + 3]) in body


def _in_mid_sentence(word: str, body: str) -> bool:
    position = body.find(f" {word}")
    while position > 0 and not body[position - 1].isalpha():
        position = body.find(f" {word}", position + 1)
    return position > 0 and not body[position + len(word) + 1 :][:1].isalpha()
