"""Nazief and Adriani's affix rules: every way in which a word's start and end can be read as affixes."""

from collections.abc import Container, Iterable, Iterator
from itertools import product
from string import ascii_lowercase as _LETTERS
from typing import NamedTuple

from ringkas.text.stemming.trie import Trie

_VOWELS = "aeiou"
_CONSONANTS = "bcdfghjklmnprstvw"
_MAX_PREFIXES = 3


class _Rule(NamedTuple):
    prefix: str
    spelling: str
    before: Iterable[str]  # what may follow the spelling
    dissolved: str = ""  # the root's first letter, where the prefix has swallowed it


def _rules() -> Iterator[_Rule]:
    for prefix in ("di", "ke", "se", "ku", "kau"):
        yield _Rule(prefix, prefix, _LETTERS)
    for prefix in ("ber", "ter", "per"):
        yield _Rule(prefix, prefix, _LETTERS)
        yield _Rule(prefix, prefix[:2], [f"r{vowel}" for vowel in _VOWELS])  # be-rencana
        yield _Rule(prefix, prefix[:2], [f"{c}er" for c in _CONSONANTS if c not in "lr"])  # be-kerja
    yield _Rule("ber", "bel", ["ajar"])
    yield _Rule("per", "pel", ["ajar"])
    for prefix in ("me", "pe"):
        yield _Rule(prefix, prefix, "lmnrwy")
        yield _Rule(prefix, f"{prefix}m", "bfpv")
        yield _Rule(prefix, f"{prefix}m", _VOWELS + "lr", "p")
        yield _Rule(prefix, f"{prefix}n", "cdjstz")
        yield _Rule(prefix, f"{prefix}n", _VOWELS + "r", "t")
        yield _Rule(prefix, f"{prefix}ng", _VOWELS + "ghklqr")
        yield _Rule(prefix, f"{prefix}ng", _VOWELS + "lr", "k")
        yield _Rule(f"{prefix}nge", f"{prefix}nge", _CONSONANTS)  # menge-cek
        yield _Rule(prefix, f"{prefix}ny", _VOWELS, "s")
    yield _Rule("pe", "pe", "bcdfghjkpstvz")  # pe-tani
    for letter in _CONSONANTS:
        yield _Rule("Ce", f"{letter}e", letter)  # a doubled first syllable: de-daun-an


_PREFIXES = Trie(
    (spelling + letters, (f"{prefix}-", len(spelling), dissolved))
    for prefix, spelling, before, dissolved in _rules()
    for letters in before
)


class Ending(NamedTuple):
    suffix: str
    possessive: str
    particle: str


_SLOTS = (("kan", "an", "i"), ("nya", "ku", "mu"), ("lah", "kah", "tah", "pun"))
ENDINGS = {"".join(parts): Ending(*parts) for parts in product(*(("", *slot) for slot in _SLOTS))}
_ENDINGS_BACKWARDS = Trie((ending[::-1], ending) for ending in sorted(ENDINGS, key=len))

Reading = tuple[str, str, str]


def readings(word: str, roots: Container[str]) -> list[Reading]:
    """Each way to read the word as (prefixes, one of the roots, a key of ENDINGS), fewest prefixes first.

    `memberikan` gives ("me-", "beri", "kan") and ("me-ber-", "ikan", "").
    """
    endings = _ENDINGS_BACKWARDS.matches(word[::-1])
    found = []
    beginnings = [("", word)]
    for prefixes, rest in beginnings:  # A work list: the loop appends to it.
        found += [(prefixes, root, end) for end in endings if (root := rest.removesuffix(end)) in roots]
        for prefix, length, dissolved in _PREFIXES.matches(rest):
            if not prefixes or (prefix not in prefixes and prefixes.count("-") < _MAX_PREFIXES):
                beginnings.append((prefixes + prefix, dissolved + rest[length:]))
    return found
