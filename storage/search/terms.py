"""Words as the index spells them. Articles, queries and highlights all pass through here.

An article is one string of terms between spaces: the title's words and stems, `DIVIDER`, then the body's,
then the terms of its names (see `name_terms`).
Words keep their order, for phrases. A stem is marked, and left out where the word itself is there.
"""

import re
import string
import unicodedata
from collections.abc import Sequence
from itertools import chain, filterfalse

from ringkas.text.document import Document, Sentence

STEM_MARK = "_"
DIVIDER = "_"  # every article has it, so it also stands for "anything" in a query that only excludes
MAX_BYTES = 1_000_000  # PostgreSQL can index no more of one article
_LONGEST_TERM = 64

_ACCENTS = re.compile("[\u0300-\u036f]")
_BREAKS = bytes(set(range(128)).difference(f"{string.ascii_letters}{string.digits}_.,:".encode()))
_PLAIN = bytes.maketrans(
    _BREAKS + b":" + string.ascii_uppercase.encode(),
    b" " * len(_BREAKS) + b"." + string.ascii_lowercase.encode(),
)
_SHAPE = bytes(byte if byte == ord(" ") else ord("x") for byte in range(256))


def spell(tokens: str) -> str:
    """`covid-19` becomes two terms, so that `covid` finds it; `jum'at` and `café` lose their marks."""
    if not tokens.isascii():
        tokens = _ACCENTS.sub("", unicodedata.normalize("NFKD", tokens))
    plain = tokens.encode().translate(_PLAIN, b"'").strip()
    shape = plain.translate(_SHAPE)
    if (
        b"  " in shape or b"x" * (_LONGEST_TERM + 1) in shape
    ):  # seldom, and splitting costs more than the rest
        return " ".join(term[:_LONGEST_TERM] for term in plain.decode().split())
    return plain.decode()


def without_possessive(token: str) -> str | None:
    """`mcdonald` for `mcdonald's`, which is indexed as both."""
    return token[:-2] if token.endswith("'s") and len(token) > 2 else None


def title_terms(terms: str) -> str:
    return terms[: terms.index(f" {DIVIDER} ") + 1]


def document_terms(document: Document, names: str = "") -> str:
    """`names` is what `name_terms` gives for the article."""
    title = _words_and_stems([document.title] if document.title else [])
    terms = f" {spell(f'{title[: MAX_BYTES // 100]} {DIVIDER} {_words_and_stems(document.sentences)}')} "
    ending = _shortened(f"{names} ", MAX_BYTES // 10) if names else ""
    return _shortened(terms, MAX_BYTES - len(ending.encode())) + ending


def _shortened(terms: str, most_bytes: int) -> str:
    encoded = terms.encode()
    return encoded[: encoded.rindex(b" ", 0, most_bytes) + 1].decode() if len(encoded) > most_bytes else terms


def _words_and_stems(sentences: Sequence[Sentence]) -> str:
    tokens = list(chain.from_iterable(sentence.tokens for sentence in sentences))
    stems = chain.from_iterable(sentence.stems for sentence in sentences)
    # Sorted, they take less space both compressed and in the index.
    terms = f" {STEM_MARK}".join([" ".join(tokens), *sorted(filterfalse(set(tokens).__contains__, stems))])
    return " ".join([terms, *filter(None, map(without_possessive, tokens))]) if "'s" in terms else terms
