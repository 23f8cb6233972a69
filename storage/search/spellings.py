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
    """None if the text holds no word. Only a single word outside quotes is stemmed, and never a name."""
    from ringkas.text.terms import find_terms

    terms = list(find_terms(text))
    written = spell(" ".join(term.token for term in terms))
    if not written:
        return None
    if quoted or len(terms) > 1:
        return Words((written,))
    start, end, token, stem = terms[0]
    word, root = text[start:end], spell(stem)
    if not root:
        return Words((written,), filler=not word.isupper())
    # Ganjar is not diganjar, nor Serang menyerang. All capitals say less: PERBASI is a name, KENAIKAN not.
    is_name = token != stem and not is_known_derivation(token) if word.isupper() else word[0].isupper()
    return Words((written,) if is_name else tuple(dict.fromkeys((written, root, STEM_MARK + root))))


def is_known_derivation(token: str) -> bool:
    """Whether the dictionary lists the word's affixes for its root, so that it is hardly a name."""
    from ringkas.text.stemming import stem
    from ringkas.text.stemming.affixes import readings
    from ringkas.text.stemming.lexicon import roots
    from ringkas.text.stemming.ranking import score

    root, known = stem(token), roots()
    if root == token or root not in known:
        return False
    unlisted = {root: known[root].partition(" ")[0]}
    its_readings = (reading for reading in readings(token, known) if reading[1] == root)
    return any(score(reading, known) > score(reading, unlisted) for reading in its_readings)
