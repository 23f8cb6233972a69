"""Nazief-Adriani as published: the first root that the dictionary confirms."""

from ringkas.text.stemming.affixes import ENDINGS, Reading, readings
from ringkas.text.stemming.lexicon import roots

_PUBLISHED = {"", "di", "ke", "se", "me", "menge", "pe", "penge", "ber", "ter", "per"}
_FORBIDDEN = {"ber-i", "di-an", "ke-i", "ke-kan", "me-an", "menge-an", "se-i", "se-kan", "ter-an"}


def first_root(word: str) -> str:
    """Strip the particle, the possessive, the suffix and then prefixes, and stop at the first known root."""
    known = roots()
    if word in known:
        return word
    allowed = filter(_is_allowed, readings(word, known))
    return min(allowed, key=_search_order, default=("", word, ""))[1]


def _is_allowed(reading: Reading) -> bool:
    prefixes, root, ending = reading
    # The dictionary's two-letter entries are mostly names of letters, and would make menanya me-ta-nya.
    if len(root) < 3 or not _PUBLISHED.issuperset(prefixes.split("-")):
        return False
    return f"{prefixes.partition('-')[0]}-{ENDINGS[ending].suffix}" not in _FORBIDDEN


def _search_order(reading: Reading) -> tuple[int, int]:
    """A sort key for the order in which the published algorithm tries the readings.

    Endings come off first, one by one. Prefixes are then tried without -i or -an, then without -kan, and at
    last with the endings put back, one by one.
    """
    prefixes, _, ending = reading
    if not prefixes:
        return 0, len(ending)
    return (1, len(ending)) if ENDINGS[ending].suffix else (2, -len(ending))
