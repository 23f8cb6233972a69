"""Which capitalised words of a text are names, and so are not stemmed."""

from collections.abc import Sequence
from itertools import compress

from ringkas.text.tokens import close_hyphens, fold
from ringkas.text.words import MAYBE_NAMES, STEMS, TOKENS, WRITTEN, Words

# After these a capital is no sign of a name.
_FRESH_STARTS = frozenset(".!?:\"“”‘'-–—•*|")


def find_names(sentences: Sequence[str], words: Sequence[Words]) -> set[str]:
    """The tokens that are capitalised inside a sentence, and nowhere written in lower case.

    The answer holds for the whole text, so a name that opens a sentence or stands in the title is whole too.
    """
    names: set[str] = set()
    for sentence, its_words in zip(sentences, words, strict=True):
        candidates = its_words[MAYBE_NAMES][1:]
        if not any(candidates) or _is_headline(sentence, its_words):
            continue
        sentence = close_hyphens(sentence)
        position = 1
        for written in filter(None, candidates):
            position = sentence.find(written, position)
            before = sentence[max(position - 3, 0) : position].rstrip()[-1:]
            if before not in _FRESH_STARTS and (position > 4 or sentence[0].isalpha()):
                names.add(fold(written))
            position += len(written)
    if names:
        names.difference_update(*[its_words[WRITTEN] for its_words in words])
    return names


def stems_with_names(words: Words, names: set[str]) -> list[str]:
    """The column of stems, with the names left whole."""
    stems = words[STEMS]
    if not names or names.isdisjoint(tokens := words[TOKENS]):
        return stems
    return [token if token in names else stem for token, stem in zip(tokens, stems, strict=True)]


def _is_headline(sentence: str, words: Words) -> bool:
    """Whether it is in Title Case or all capitals, where every word looks like a name."""
    if sentence.endswith("."):
        return not any(written[0].islower() for written in words[WRITTEN])
    content = [written[0] for written in compress(words[WRITTEN], words[STEMS])]
    return 4 * sum(map(str.islower, content)) < sum(map(str.isupper, content))
