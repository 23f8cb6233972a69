"""Each written word's token and stem, worked out once and remembered."""

import re
from functools import lru_cache
from itertools import chain

from ringkas.text.profiles import Profile
from ringkas.text.stemming import UNCACHED
from ringkas.text.tokens import close_hyphens, fold, word_spans
from ringkas.text.wordlists import wordlist

_LETTERS = re.compile("[A-Za-z]+")
_PUNCTUATION = '.,:;!?"“”()'
_MOST_REMEMBERED = 100_000
_LONGEST_REMEMBERED = 60
_MOST_FIELDS = 8  # Two words. A cache full of chunks like `A/B/C/D/...` would take ten times the memory.


# A sentence's words, four fields each, end to end. `words[TOKENS]` is a column, taken with no loop in Python.
Words = list[str]
WRITTEN = slice(0, None, 4)
TOKENS = slice(1, None, 4)
STEMS = slice(2, None, 4)  # Empty for a word that is filtered out.
MAYBE_NAMES = slice(3, None, 4)  # As written if it is capitalised and stemming would change it, else empty.


class Vocabulary(dict[str, tuple[str, ...]]):
    """For each chunk of text between spaces, its words' four fields end to end: one lookup a known chunk."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._stem = UNCACHED[profile.stemmer]
        self._names = wordlist("names") if profile.keep_names else frozenset()

    def read(self, sentence: str) -> Words:
        words: Words = []
        for chunk in close_hyphens(sentence).split():
            words += self[chunk.strip(_PUNCTUATION)]
        return words

    def __missing__(self, chunk: str) -> tuple[str, ...]:
        if self.profile.letters_only:
            fields = self._words(_LETTERS.findall(chunk))
        elif chunk.isalnum():
            fields = self._word(chunk)
        else:
            fields = self._words([chunk[start:end] for start, end in word_spans(chunk)])
        if len(chunk) <= _LONGEST_REMEMBERED and len(fields) <= _MOST_FIELDS:
            if len(self) >= _MOST_REMEMBERED:
                self.clear()
            self[chunk] = fields
        return fields

    def _words(self, words: list[str]) -> tuple[str, ...]:
        return tuple(chain.from_iterable(map(self._word, words)))

    def _word(self, written: str) -> tuple[str, str, str, str]:
        profile = self.profile
        token = fold(written)
        if token == written:
            token = written  # One string in memory, not two.
        stem = token if token in self._names or len(token) > _LONGEST_REMEMBERED else self._stem(token)
        if profile.keep is None:
            passes = token not in profile.stopwords
        else:
            passes = token in profile.keep or stem in profile.keep
        if not passes:
            return written, token, "", ""
        maybe_name = stem != token and profile.keep_names and written[0].isupper()
        return written, token, stem, written if maybe_name and not token.endswith("-nya") else ""


@lru_cache(maxsize=4)
def vocabulary(profile: Profile) -> Vocabulary:
    return Vocabulary(profile)
