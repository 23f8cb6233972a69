"""Finding which sentences another system picked, given only the text of its summary."""

from collections.abc import Sequence

from ringkas.evaluation.rouge import rouge_words

_FEWEST_WORDS = 3  # A shorter sentence, such as "Ya.", may occur inside any other.


def locate_extract(summary: str, sentences: Sequence[str]) -> tuple[int, ...]:
    """The indices of the sentences that the summary repeats, ignoring case, spacing and punctuation.

    Its other words count as wrong picks: a negative index for each average sentence's worth of them.
    """
    rest = f" {' '.join(rouge_words(summary))} "
    split = [rouge_words(sentence) for sentence in sentences]
    found = []
    for index, words in sorted(enumerate(split), key=lambda pair: -len(pair[1])):
        if len(words) >= _FEWEST_WORDS and (phrase := f" {' '.join(words)} ") in rest:
            rest = rest.replace(phrase, "  ", 1)
            found.append(index)
    unmatched = round(len(rest.split()) * len(split) / (sum(map(len, split)) or 1))
    return (*sorted(found), *range(-max(unmatched, not found), 0))
