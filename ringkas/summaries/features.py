"""What the model sees of each sentence.

Nothing here depends on paragraph breaks or on spaces around punctuation, so a list of tokenized sentences
and the raw article give the same figures. Nor on particular words: they did not help in cross-validation.
"""

from collections.abc import Sequence
from operator import and_
from string import ascii_uppercase, digits

import numpy as np

from ringkas.summaries.mmr import Vector
from ringkas.summaries.similarity import Similarity
from ringkas.text.document import Sentence

# Maps every capital to `A` and every digit to `0`, so that `bytes.count` can count them.
_CLASSES = bytes.maketrans((ascii_uppercase + digits).encode(), b"A" * 26 + b"0" * 10)


def sentence_features(sentences: Sequence[Sentence], title: Sentence | None, stems: Similarity) -> Vector:
    """A row for each sentence. Every sentence has a token, and `stems` indexes the same sentences."""
    return np.concatenate((_form(sentences), _content(stems, set(title.stems) if title else set()))).T


def _form(sentences: Sequence[Sentence]) -> Vector:
    """Place, length, quotation and punctuation."""
    values: list[float] = []
    words = narrated_words = narrated = 0
    count = len(sentences)
    for place, (text, _, tokens, stems, starts_in_quote, ends_in_quote) in enumerate(sentences):
        length = len(tokens)
        classes = text.encode("ascii", "ignore").translate(_CLASSES)
        quoted = starts_in_quote or ends_in_quote or text[0] in '"“'
        values += (
            place, count, length, words, narrated, narrated_words,
            place == 0, place == 1, place == 2, place == count - 1, place / count, length / 20,
            quoted, starts_in_quote, ends_in_quote, '"' in text or "”" in text,
            "?" in text, ":" in text, "(" in text, text[-1] in '.?!"”',
            text.count(",") / length, classes.count(b"A") / length, classes.count(b"0") / length,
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
    stem_ids, sum_by_sentence = stems.stem_ids, stems.sum_by_sentence
    sentence_frequency = np.bincount(stem_ids)[stem_ids]  # For each entry, how many sentences hold its stem.
    weight = np.log(sentence_frequency)
    is_new = stem_ids == np.arange(len(stem_ids))
    from_title = stems.indicator(title)
    in_neighbour = [0, *map(len, map(and_, stems.bags, stems.bags[1:])), 0]
    central, taken_up_later = sum_by_sentence(weight), sum_by_sentence(weight * is_new)
    in_title, newly_covered = sum_by_sentence(from_title), sum_by_sentence(from_title * is_new)

    sizes, title_size = np.maximum(stems.sizes, 1), len(title) or 1
    per_stem = (
        central, sum_by_sentence(sentence_frequency == 1), sum_by_sentence(is_new), taken_up_later,
        sum_by_sentence(stem_ids < len(stems.bags[0])), in_neighbour[:-1], in_neighbour[1:], in_title,
    )  # fmt: skip
    coverage = (in_title, newly_covered, np.add.accumulate(newly_covered) - newly_covered)
    article = (bool(title), in_title.item(0) / title_size, sum(central.tolist()) / sum(sizes.tolist()))

    rows = (*per_stem, *coverage, *article, taken_up_later)
    table = np.empty((len(rows), len(sizes)))
    for place, row in enumerate(rows):
        table[place] = row
    table[: len(per_stem)] /= sizes
    table[len(per_stem) :][: len(coverage)] /= title_size
    return table
