"""The terms that a word or phrase of a query stands for."""

from dataclasses import dataclass

from storage.search.terms import STEM_MARK, spell


@dataclass(frozen=True, slots=True)
class Words:
    """Matches where any of its spellings does. A spelling is one term, or several in a row."""

    spellings: tuple[str, ...]  # as written first, then its root as a word and as a stem
    filler: bool = False  # a stop word outside quotes

    @property
    def length(self) -> int:
        return self.spellings[0].count(" ") + 1


def read_words(text: str, *, quoted: bool) -> Words | None:
    """None if the text holds no word. Only a single word outside quotes is stemmed."""
    from ringkas.text.terms import find_terms

    terms = list(find_terms(text))
    written = spell(" ".join(term.token for term in terms))
    if not written:
        return None
    if quoted or len(terms) > 1:
        return Words((written,))
    term = terms[0]
    if not term.stem:
        return Words((written,), filler=not text.isupper())
    root = spell(term.stem)
    if not root or _is_name(text[term.start : term.end], term.token, term.stem):
        return Words((written,))
    return Words(tuple(dict.fromkeys((written, root, STEM_MARK + root))))


def _is_name(written: str, token: str, stem: str) -> bool:
    return written[0].isupper() and token != stem
