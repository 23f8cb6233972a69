"""What the model sees of each sentence.

Nothing here depends on paragraph breaks or on spaces around punctuation, so a list of tokenized sentences
and the raw article give the same figures. Nor on particular words: they did not help in cross-validation.
"""

from collections.abc import Sequence
from itertools import chain, pairwise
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
    count = len(stems.bags)
    holders = stems.holders.values()
    spread = np.fromiter(map(len, holders), np.intp)  # For each stem, how many sentences hold it.
    holder = np.fromiter(chain.from_iterable(holders), np.intp)  # Those sentences, stem after stem.
    first_holder = holder[spread.cumsum() - spread]
    weight = np.log(spread)
    sizes = np.maximum(stems.sizes, 1)

    central = np.bincount(holder, weight.repeat(spread), count)
    unique = np.bincount(first_holder[spread == 1], None, count)
    new = np.bincount(first_holder, None, count)
    taken_up_later = np.bincount(first_holder, weight, count)
    in_lead = stems.shared(stems.bags[0])
    in_neighbour = np.array([0, *(len(one.keys() & other.keys()) for one, other in pairwise(stems.bags)), 0])
    in_title = stems.shared(title)
    own = (central, unique, new, taken_up_later, in_lead, in_neighbour[:-1], in_neighbour[1:], in_title)

    covering = [stems.holders[stem][0] for stem in title if stem in stems.holders]
    newly_covered = np.bincount(np.array(covering, np.intp), None, count)
    coverage = np.array((in_title, newly_covered, newly_covered.cumsum() - newly_covered)) / (len(title) or 1)

    article = np.array(((bool(title),), (coverage[0, 0],), (central.sum() / sizes.sum(),))).repeat(count, 1)
    return np.concatenate((np.array(own) / sizes, coverage, article, taken_up_later[None]))
