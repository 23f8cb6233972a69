"""The default stemmer: Nazief-Adriani with ranked roots, reduplication and hyphenated affixes."""

import re

from ringkas.text.stemming.affixes import ENDINGS, readings
from ringkas.text.stemming.lexicon import names, roots
from ringkas.text.stemming.ranking import likeliest_root

# Abbreviations and foreign words take their affixes with a hyphen: di-PHK, meng-update, KTP-nya.
_HYPHENATED_PREFIX = re.compile(r"(?:di|ke|se|ber|ter|nge|[mp]e(?:m|n|ng|nge)?)-(?=[a-z])")
_HYPHENATED_ENDINGS = ENDINGS.keys() - {"", "i"}  # a final -I is more often a Roman numeral
_VOWELS_ALIKE = str.maketrans("eiou", "aaaa")


def best_root(word: str) -> str:
    """The root of a lower-case word, or the word itself where none is found."""
    known = roots()
    if word in known or word in names():
        return word
    if "-" in word:
        return _hyphenated_root(word)
    return likeliest_root(word, known) or _without_nya(word)


def _without_nya(word: str) -> str:
    """-nya attaches to any word, known or not; but Kenya and Sonya are too short to hold it."""
    return word[:-3] if word.endswith("nya") and len(word) > 5 else word


def _hyphenated_root(word: str) -> str:
    if prefix := _HYPHENATED_PREFIX.match(word):
        return best_root(word[prefix.end() :])
    left, _, right = word.rpartition("-")
    if left and right in _HYPHENATED_ENDINGS:
        return best_root(left)
    if left == right:
        root = best_root(left)
        return root if root in roots() else word
    # A listed double may take affixes as a whole: kupu-kupunya, berpura-pura.
    return likeliest_root(word, roots()) or _reduplicated_root(left, right) or _without_nya(word)


def _reduplicated_root(left: str, right: str) -> str | None:
    """The root that two unequal halves share, if they do."""
    known = roots()
    if "-" in left or not right:
        return None
    first, second = best_root(left), best_root(right)
    if first in known and (
        first == second or (len(right) > 3 and first.endswith(right)) or _echoes(second, first)
    ):
        return first  # berlari-lari, tolong-menolong; perlahan-lahan; sayur-mayur
    # The second half may repeat the nasal of the first: menari-nari, menyia-nyiakan.
    firsts = {root for _, root, _ in readings(left, known) if len(root) > 2}
    for _, root, _ in (*readings(right, known), *readings(f"me{right}", known)):
        if root in firsts:
            return doubled if (doubled := f"{root}-{root}") in known else root
    return None


def _echoes(second: str, first: str) -> bool:
    """Whether the second word is only a rhyme of the first (sayur-mayur), not a word in use (visi-misi)."""
    rhymes = first[1:] == second[1:] or first.translate(_VOWELS_ALIKE) == second.translate(_VOWELS_ALIKE)
    return rhymes and len(first) > 3 and roots().get(second, "0")[0] == "0"
