"""Which capitalised words of a text are names, and so are not stemmed."""

from collections.abc import Sequence

from ringkas.text.tokens import close_hyphens, fold
from ringkas.text.words import Word

# Any word is capitalised after these characters, so a capital there does not indicate a name.
_SENTENCE_STARTS = frozenset(".!?:\"“”‘'-–—•*|")


def find_names(sentences: Sequence[str], words: Sequence[Sequence[Word]]) -> set[str]:
    """The tokens that are capitalised inside a sentence, and nowhere written in lower case.

    The result applies to the whole text, so a name also stays unstemmed in the title or as a first word.
    """
    names: set[str] = set()
    for sentence, its_words in zip(sentences, words, strict=True):
        candidates = [word.written for word in its_words[1:] if word.maybe_name]
        if not candidates or _is_headline(sentence, its_words):
            continue
        sentence = close_hyphens(sentence)
        position = 1
        for written in candidates:
            position = sentence.find(written, position)
            before = sentence[max(position - 3, 0) : position].rstrip()[-1:]
            if before not in _SENTENCE_STARTS and (position > 4 or sentence[0].isalpha()):
                names.add(fold(written))
            position += len(written)
    if names:
        names.difference_update([word.written for its_words in words for word in its_words])
    return names


def _is_headline(sentence: str, words: Sequence[Word]) -> bool:
    """Whether it is in Title Case or all capitals, where every word looks like a name."""
    if sentence.endswith("."):
        return not any(word.written[0].islower() for word in words)
    content = [word.written[0] for word in words if word.stem]
    return 4 * sum(map(str.islower, content)) < sum(map(str.isupper, content))
