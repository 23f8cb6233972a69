"""What the model sees of each sentence.

Nothing here depends on paragraph breaks or on spaces around punctuation, so a list of tokenized sentences
and the raw article give the same figures. Nor on particular words: they did not help in cross-validation.
"""

from collections.abc import Sequence
from itertools import chain
from string import ascii_uppercase, digits

import numpy as np

from ringkas.summaries.mmr import Vector
from ringkas.summaries.similarity import Similarity
from ringkas.text.document import Sentence

# Reduces a sentence to the characters that are counted: A for a capital, 0 for a digit, and some marks.
_SHAPES = bytes.maketrans(f"{ascii_uppercase}{digits}".encode(), b"A" * 26 + b"0" * 10)
_UNCOUNTED = bytes(set(range(256)) - set(f"{ascii_uppercase}{digits},(:?".encode()))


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
        shape = text.encode("ascii", "ignore").translate(_SHAPES, _UNCOUNTED)
        quoted = starts_in_quote or ends_in_quote or text[0] in '"“'
        values += (
            place, count, length, words, narrated, narrated_words,
            place == 0, place == 1, place == 2, place == count - 1, place / count, length / 20,
            quoted, starts_in_quote, ends_in_quote, '"' in text or "”" in text,
            63 in shape, 58 in shape, 40 in shape, text[-1] in '.?!"”',
            shape.count(44) / length, shape.count(65) / length, shape.count(48) / length, len(stems) / length,
        )  # fmt: skip
        words += length
        if not quoted:
            narrated += 1
            narrated_words += length
    return np.log1p(np.array(values).reshape(count, -1).T)


def _content(stems: Similarity, title: set[str]) -> Vector:
    """How the sentence's stems relate to the rest of the article and to the title."""
    count = len(stems.bags)
    holders = list(stems.holders.values())
    # One entry for each stem in each sentence, grouped by stem.
    spread = np.array(list(map(len, holders)), dtype=np.intp)
    sentence = np.array(list(chain.from_iterable(holders)), dtype=np.intp)
    first = sentence[spread.cumsum() - spread]
    weight = np.log(spread)
    sizes = np.maximum(stems.sizes, 1)

    previous = np.array([0, *(len(a.keys() & b.keys()) for a, b in zip(stems.bags, stems.bags[1:])), 0])
    introduced = np.bincount(first, weight, count)
    in_title = stems.shared(title)
    new_in_title = np.bincount(
        [stems.holders[stem][0] for stem in title if stem in stems.holders], None, count
    )
    per_stem = np.array((
        np.bincount(sentence, weight.repeat(spread), count),
        np.bincount(first[spread == 1], None, count),
        np.bincount(first, None, count),
        introduced, stems.shared(stems.bags[0]), previous[:-1], previous[1:], in_title,
    ))  # fmt: skip
    per_title_stem = np.array((in_title, new_in_title, new_in_title.cumsum() - new_in_title))
    overall = np.empty((4, count))
    overall[0] = bool(title)
    overall[1] = in_title[0] / (len(title) or 1)
    overall[2] = per_stem[0].sum() / sizes.sum()
    overall[3] = introduced
    return np.concatenate((per_stem / sizes, per_title_stem / (len(title) or 1), overall))
