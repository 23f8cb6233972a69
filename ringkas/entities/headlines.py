"""Sentence case for headlines, in which capitals say nothing about names."""

import re
from collections.abc import Container
from itertools import pairwise

from ringkas.text.stemming import is_root, stem

_WORD = re.compile(r"[A-Za-z]+")


def to_sentence_case(headline: str, body: str, known: Container[str]) -> str:
    """Give each word the case that it has in the body, or else in most news. No character moves.

    `known` holds a word in lower case only if news usually writes it so.
    """
    words = list(_WORD.finditer(headline))
    if 3 * sum(word[0].islower() and len(word[0]) > 3 for word in words) > len(words):
        return headline
    shouted = headline.isupper()
    in_phrase: set[re.Match[str]] = set()
    for first, second in pairwise(words):
        if headline[first.start() : second.end()] in body and first[0].isupper() <= second[0][0].isupper():
            in_phrase.update((first, second))
    pieces: list[str] = []
    done = 0
    for word in words:
        if word not in in_phrase:
            pieces += (headline[done : word.start()], _usual_case(word[0], body, known, shouted))
            done = word.end()
    return "".join([*pieces, headline[done:]])


def _usual_case(word: str, body: str, known: Container[str], shouted: bool) -> str:
    lower = word.lower()
    if word.isupper():
        if word in body or (len(word) < 5 and (not shouted or lower not in known)):
            return word
        if lower not in known:
            return word.title() if word.title() in known or shouted else word
    if f" {lower}" in body:
        return lower
    is_common = lower in known or (word not in known and is_root(stem(lower)))
    return lower if is_common and not _in_mid_sentence(word, body) else word


def _in_mid_sentence(word: str, body: str) -> bool:
    position = body.find(f" {word}")
    while position > 0 and not body[position - 1].isalpha():
        position = body.find(f" {word}", position + 1)
    return position > 0 and not body[position + len(word) + 1 :][:1].isalpha()
