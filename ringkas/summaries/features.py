"""What the model sees of each sentence.

Nothing here depends on paragraph breaks or on spaces around punctuation, so a list of tokenized sentences
and the raw article give the same figures. Nor on particular words: they did not help in cross-validation.
"""

from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase, digits

import numpy as np

from ringkas.summaries.mmr import Vector
from ringkas.summaries.similarity import Similarity
from ringkas.text.document import Sentence

# Deleting bytes is the quickest way to count a class of characters.
_DIGITS = digits.encode()
_NEITHER_CAPITAL_NOR_DIGIT = bytes(set(range(256)) - set(ascii_uppercase.encode() + _DIGITS))


def describe(sentences: Sequence[Sentence], title: Sentence | None, stems: Similarity) -> Vector:
    """A row for each sentence. Every sentence has a token, and `stems` indexes the same sentences."""
    return np.concatenate((_form(sentences), _content(stems, set(title.stems) if title else set()))).T


def _form(sentences: Sequence[Sentence]) -> Vector:
    """Place, length, quotation and punctuation."""
    values: list[float] = []
    words = narrated_words = narrated = 0
    count = len(sentences)
    for place, (text, _, tokens, stems, starts_in_quote, ends_in_quote) in enumerate(sentences):
        length = len(tokens)
        counted = text.encode("ascii", "ignore").translate(None, _NEITHER_CAPITAL_NOR_DIGIT)
        capitals = len(counted.translate(None, _DIGITS))
        quoted = starts_in_quote or ends_in_quote or text[0] in '"“'
        values += (
            place, count, length, words, narrated, narrated_words,
            place == 0, place == 1, place == 2, place == count - 1, place / count, length / 20,
            quoted, starts_in_quote, ends_in_quote, '"' in text or "”" in text,
            "?" in text, ":" in text, "(" in text, text[-1] in '.?!"”',
            text.count(",") / length, capitals / length, (len(counted) - capitals) / length,
            len(stems) / length,
        )  # fmt: skip
        words += length
        if not quoted:
            narrated += 1
            narrated_words += length
    table = np.fromiter(values, np.float64, len(values)).reshape(count, -1)
    return np.log1p(table).T


def _content(stems: Similarity, title: set[str]) -> Vector:
    """How the sentence's stems relate to the rest of the article and to the title."""
    firsts, totals = stems.firsts, stems.totals
    spread = np.bincount(firsts)[firsts]  # For each entry, how many sentences hold its stem.
    weight = np.log(spread)
    is_new = firsts == np.arange(len(firsts))
    from_title = stems.among(title)
    sizes = np.maximum(stems.sizes, 1)

    central, unique, new = totals(weight), totals(spread == 1), totals(is_new)
    taken_up_later = totals(weight * is_new)
    in_lead = totals(firsts < len(stems.bags[0]))
    in_neighbour = np.array([0, *[len(one.keys() & other.keys()) for one, other in pairwise(stems.bags)], 0])
    in_title = totals(from_title)
    own = (central, unique, new, taken_up_later, in_lead, in_neighbour[:-1], in_neighbour[1:], in_title)

    newly_covered = totals(from_title * is_new)
    coverage = np.array((in_title, newly_covered, newly_covered.cumsum() - newly_covered)) / (len(title) or 1)

    article = np.array(((bool(title),), (coverage[0, 0],), (central.sum() / sizes.sum(),)))
    return np.concatenate((np.array(own) / sizes, coverage, article.repeat(len(sizes), 1), [taken_up_later]))
