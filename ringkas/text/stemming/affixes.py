"""Nazief and Adriani's affix rules: every way in which a word's start and end can be read as affixes."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import product
from string import ascii_lowercase as _LETTERS
from typing import NamedTuple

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


def _by_first_letters() -> dict[str, list[tuple[tuple[str, ...], int, str, str]]]:
    """The rules filed under three letters, so that most words meet none and the rest only a few."""
    index: dict[str, list[tuple[tuple[str, ...], int, str, str]]] = {}
    for prefix, spelling, before, dissolved in _rules():
        starts: dict[str, list[str]] = {}
        for start in (spelling + letters for letters in before):
            starts.setdefault(start[:3], []).append(start)
        for key, group in starts.items():
            index.setdefault(key, []).append((tuple(group), len(spelling), dissolved, f"{prefix}-"))
    return index


_RULES = _by_first_letters()


class Ending(NamedTuple):
    suffix: str
    possessive: str
    particle: str


_SLOTS = (("kan", "an", "i"), ("nya", "ku", "mu"), ("lah", "kah", "tah", "pun"))
ENDINGS = {"".join(parts): Ending(*parts) for parts in product(*(("", *slot) for slot in _SLOTS))}

# Matched against the reversed word: a search anchored at the end would try every position.
_LONGEST_ENDING = re.compile(
    "".join(f"(?:{'|'.join(ending[::-1] for ending in slot)})?" for slot in reversed(_SLOTS))
)
_ENDINGS_WITHIN = {
    longest[::-1]: [longest[at:] for at in range(len(longest), -1, -1) if longest[at:] in ENDINGS]
    for longest in ENDINGS
}

Reading = tuple[str, str, str]


def readings(word: str, roots: Container[str]) -> list[Reading]:
    """Each way to read the word as (prefixes, one of the roots, a key of ENDINGS), fewest prefixes first.

    `memberikan` gives ("me-", "beri", "kan") and ("me-ber-", "ikan", "").
    """
    match = _LONGEST_ENDING.match(word[::-1])
    endings = _ENDINGS_WITHIN[match[0] if match else ""]
    found = []
    beginnings = [("", word)]
    for prefixes, rest in beginnings:  # grows as it is read
        for ending in endings:
            if (root := rest.removesuffix(ending)) in roots:
                found.append((prefixes, root, ending))  # noqa: PERF401 (a comprehension costs a call)
        for starts, length, dissolved, prefix in _RULES.get(rest[:3], ()):
            if rest.startswith(starts) and prefix not in prefixes and prefixes.count("-") < _MAX_PREFIXES:
                beginnings.append((prefixes + prefix, dissolved + rest[length:]))
    return found
