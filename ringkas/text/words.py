"""A cache from written words to their tokens and stems."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from ringkas.text.profiles import Profile
from ringkas.text.stemming import STEMMERS
from ringkas.text.tokens import close_hyphens, fold, word_spans
from ringkas.text.wordlists import wordlist

_LETTERS = re.compile("[A-Za-z]+")
_PUNCTUATION = '.,:;!?"“”()'
_CACHE_SIZE = 150_000
_MAX_CHUNK_LENGTH = 60
_MAX_CHUNK_WORDS = 2  # A cache full of chunks like `A/B/C/D/...` would take ten times the memory.


@dataclass(slots=True)
class Word:
    written: str
    token: str
    stem: str  # Empty for a word that is filtered out.
    maybe_name: bool  # It is capitalised, and stemming would change it.


class Vocabulary(dict[str, tuple[Word, ...]]):
    """Maps each chunk of text between spaces to its words, analysing a chunk the first time it is seen."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._stem = STEMMERS[profile.stemmer]
        self._names = wordlist("names") if profile.keep_names else frozenset()

    def read(self, sentence: str) -> list[Word]:
        return list(chain.from_iterable(map(self.__getitem__, close_hyphens(sentence).split())))

    def __missing__(self, chunk: str) -> tuple[Word, ...]:
        if (bare := chunk.strip(_PUNCTUATION)) != chunk:
            words = self[bare]
        elif self.profile.letters_only:
            words = tuple(map(self._word, _LETTERS.findall(chunk)))
        elif chunk.isalnum():
            words = (self._word(chunk),)
        else:
            words = tuple(self._word(chunk[start:end]) for start, end in word_spans(chunk))
        if len(chunk) <= _MAX_CHUNK_LENGTH and len(words) <= _MAX_CHUNK_WORDS:
            if len(self) >= _CACHE_SIZE:
                self.clear()
            self[chunk] = words
        return words

    def _word(self, written: str) -> Word:
        profile = self.profile
        token = fold(written)
        if token == written:
            token = written  # Share one string in memory.
        stem = token if token in self._names or len(token) > _MAX_CHUNK_LENGTH else self._stem(token)
        if profile.keep is None:
            passes = token not in profile.stopwords
        else:
            passes = token in profile.keep or stem in profile.keep
        if not passes:
            return Word(written, token, "", False)
        maybe_name = stem != token and profile.keep_names and written[0].isupper()
        return Word(written, token, stem, maybe_name and not token.endswith("-nya"))


@lru_cache(maxsize=4)
def vocabulary(profile: Profile) -> Vocabulary:
    return Vocabulary(profile)
