"""Which capitalised words of a text are names, and so are not stemmed."""

from collections.abc import Sequence

from ringkas.text.tokens import close_hyphens
from ringkas.text.words import Word

# After these a capital is no sign of a name.
_FRESH_STARTS = frozenset(".!?:\"“”‘'-–—•*|")


def find_names(sentences: Sequence[str], words: Sequence[Sequence[Word]]) -> set[str]:
    """The tokens that are capitalised inside a sentence, and nowhere written in lower case.

    The answer holds for the whole text, so a name that opens a sentence or stands in the title is whole too.
    """
    names: set[str] = set()
    for sentence, its_words in zip(map(close_hyphens, sentences), words, strict=True):
        candidates = [word for word in its_words[1:] if word.maybe_name]
        if not candidates or _is_headline(sentence, its_words):
            continue
        position = 1
        for word in candidates:
            position = sentence.find(word.written, position)
            before = sentence[max(position - 3, 0) : position].rstrip()[-1:]
            if before not in _FRESH_STARTS and (position > 4 or sentence[0].isalpha()):
                names.add(word.token)
            position += len(word.written)
    if names:
        names.difference_update([word.written for its_words in words for word in its_words])
    return names


def _is_headline(sentence: str, words: Sequence[Word]) -> bool:
    """Whether it is in Title Case or all capitals, where every word looks like a name."""
    if sentence.endswith("."):
        return not any(word.written[0].islower() for word in words)
    content = [word.written[0] for word in words if word.stem]
    return 4 * sum(map(str.islower, content)) < sum(map(str.isupper, content))
