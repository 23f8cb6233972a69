"""Each written word's token and stem, worked out once and remembered."""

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
_MOST_REMEMBERED = 100_000
_LONGEST_REMEMBERED = 60


@dataclass(frozen=True, slots=True)
class Word:
    written: str
    token: str
    stem: str  # Empty if the word is filtered out.
    maybe_name: bool  # Capitalised, and stemming would change it.


class Vocabulary(dict[str, tuple[Word, ...]]):
    """The words in each chunk of text between spaces, so that a known chunk costs one lookup."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile

    def read(self, sentence: str) -> list[Word]:
        return list(chain.from_iterable(map(self.__getitem__, close_hyphens(sentence).split())))

    def __missing__(self, chunk: str) -> tuple[Word, ...]:
        bare = chunk.strip(_PUNCTUATION)
        words = self[bare] if bare != chunk else tuple(map(self._word, self._split(chunk)))
        if len(chunk) <= _LONGEST_REMEMBERED:
            if len(self) >= _MOST_REMEMBERED:
                self.clear()
            self[chunk] = words
        return words

    def _split(self, chunk: str) -> list[str]:
        if self.profile.letters_only:
            return _LETTERS.findall(chunk)
        return [chunk] if chunk.isalnum() else [chunk[start:end] for start, end in word_spans(chunk)]

    def _word(self, written: str) -> Word:
        profile = self.profile
        token = fold(written)
        is_name = profile.keep_names and token in wordlist("names")
        stem = token if is_name or len(token) > _LONGEST_REMEMBERED else STEMMERS[profile.stemmer](token)
        if profile.keep is None:
            passes = token not in profile.stopwords
        else:
            passes = token in profile.keep or stem in profile.keep
        if not passes:
            return Word(written, token, "", maybe_name=False)
        capitalised = written[0].isupper() and not token.endswith("-nya")
        return Word(written, token, stem, maybe_name=profile.keep_names and capitalised and stem != token)


@lru_cache(maxsize=4)
def vocabulary(profile: Profile) -> Vocabulary:
    return Vocabulary(profile)
