"""Nazief-Adriani as published: the first root that the dictionary confirms."""

from ringkas.text.stemming.affixes import ENDINGS, beginnings, endings
from ringkas.text.stemming.lexicon import roots

_FORBIDDEN = {
    ("ber", "i"), ("di", "an"), ("ke", "i"), ("ke", "kan"), ("me", "an"), ("se", "i"), ("se", "kan"), ("ter", "an"),
}  # fmt: skip


def first_root(word: str) -> str:
    """Strip the particle, the possessive, the suffix and then prefixes, and stop at the first known root."""
    known = roots()
    ends = endings(word)
    for end in ends:
        if (root := word.removesuffix(end)) in known:
            return root
    # Prefixes come off with -i or -an removed, then with -kan; failing that, the endings are put back.
    starts = beginnings(word)[1:]
    derived = [end for end in ends if ENDINGS[end].suffix]
    for end in (*derived, *(end for end in reversed(ends) if end not in derived)):
        for prefixes, rest in starts:
            root = rest.removesuffix(end)
            if root in known and (prefixes.partition("-")[0], ENDINGS[end].suffix) not in _FORBIDDEN:
                return root
    return word
