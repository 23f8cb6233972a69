"""The terms that a word or phrase of a query stands for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from ringkas.text.frequencies import word_costs
from ringkas.text.stemming import stem
from ringkas.text.stemming.affixes import readings
from ringkas.text.stemming.lexicon import roots
from ringkas.text.stemming.ranking import score
from ringkas.text.terms import find_terms
from storage.search.terms import STEM_MARK, spell, title_terms, without_possessive

# Portals write Rp1.500 and Rp 1.500, U17 and U-17, PDIP and PDI-P.
_BEFORE_DIGITS = re.compile(r"(?<=[a-z])(?=\d)")
_AFTER_PREFIX = re.compile(r"\b(rp|[a-z]) (?=\d)")
_AT_HYPHEN = re.compile(r"(?<!\d) | (?!\d)")


@dataclass(frozen=True, slots=True)
class QueryTerm:
    """Matches where any of its spellings does. A spelling is one term, or several in a row."""

    # As written first, then as others write it, then its root as a word and as a stem.
    spellings: tuple[str, ...]
    filler: bool = False  # a stop word outside quotes
    in_title: bool = False  # it must stand in the headline

    @property
    def length(self) -> int:
        return self.spellings[0].count(" ") + 1

    def is_in(self, terms: str) -> bool:
        """`terms` is an article as the index stores it, with a space at each end."""
        if self.in_title:
            terms = title_terms(terms)
        return any(f" {spelling} " in terms for spelling in self.spellings)


def read_words(text: str, *, quoted: bool) -> QueryTerm | None:
    """None if the text holds no word. Only a single word outside quotes is stemmed, and never a name."""
    terms = list(find_terms(text))
    written = spell(" ".join(term.token for term in terms))
    if not written:
        return None
    forms = _forms(written, hyphenated="-" in text.strip("-") and len(text.split()) == 1)
    if not quoted and len(terms) == 1 and (owner := without_possessive(terms[0].token)):
        return QueryTerm((*forms, spell(owner)))
    if quoted or len(terms) > 1:
        return QueryTerm(forms)
    start, end, token, stem = terms[0]
    word, root = text[start:end], spell(stem)
    if not root:
        return QueryTerm(forms, filler=not word.isupper())
    # Names are not stemmed (Serang is not menyerang). In ALL CAPS, only a known derivation is: KENAIKAN.
    is_name = token != stem and not is_known_derivation(token) if word.isupper() else word[0].isupper()
    return QueryTerm(forms if is_name else tuple(dict.fromkeys((*forms, root, STEM_MARK + root))))


def any_phrase(phrases: Iterable[str]) -> QueryTerm:
    """Matches any of these, as written."""
    terms = filter(None, (read_words(phrase, quoted=True) for phrase in phrases))
    return QueryTerm(tuple(dict.fromkeys(spelling for term in terms for spelling in term.spellings)))


def _forms(written: str, *, hyphenated: bool) -> tuple[str, ...]:
    joined = _AT_HYPHEN.sub("", written) if hyphenated else _AFTER_PREFIX.sub(r"\1", written)
    return tuple(dict.fromkeys((written, joined, _BEFORE_DIGITS.sub(" ", written))))


def is_capitalised_by_habit(word: str) -> bool:
    """Whether a query's first word is an ordinary one. `Pegadaian` is not: news mostly has it as a name."""
    if not is_known_derivation(word.lower()):
        return False
    costs = word_costs()
    return costs.get(word, inf) >= costs.get(word.lower(), inf)


def is_known_derivation(token: str) -> bool:
    """Whether the dictionary lists these affixes for the word's root, so that it is unlikely to be a name."""
    root, known = stem(token), roots()
    if root == token or root not in known:
        return False
    unlisted = {root: known[root].partition(" ")[0]}
    its_readings = (reading for reading in readings(token, known) if reading[1] == root)
    return any(score(reading, known) > score(reading, unlisted) for reading in its_readings)
