"""The options of the one preprocessing pipeline."""

from dataclasses import dataclass, replace

from ringkas.errors import InputError
from ringkas.messages import Message
from ringkas.text.stemming import STEMMERS
from ringkas.text.stopwords import STOPWORDS
from ringkas.text.tokens import fold, word_spans


@dataclass(frozen=True, slots=True)
class Profile:
    stemmer: str = "nazief-adriani"
    letters_only: bool = False  # Anything but a-z separates words.
    keep_names: bool = True
    stopwords: frozenset[str] = STOPWORDS
    keep: frozenset[str] | None = None  # If given, only these words and those with these stems pass.

    def __post_init__(self) -> None:
        if self.stemmer not in STEMMERS:
            raise InputError(
                "There is no stemmer {stemmer!r}. Choose from: {choices}.",
                stemmer=self.stemmer,
                choices=", ".join(STEMMERS),
            )


DEFAULT = Profile()
PROFILES = {"default": DEFAULT, "paper": Profile(stemmer="first-match", letters_only=True, keep_names=False)}


def build_profile(
    name: str, stemmer: str | None = None, stopwords: str | None = None, keep: str | None = None
) -> Profile:
    """A named profile with the given changes. The word lists are texts, with any separator between words."""
    if name not in PROFILES:
        raise InputError(
            "There is no profile {name!r}. Choose from: {choices}.", name=name, choices=", ".join(PROFILES)
        )
    if stopwords is not None and keep is not None:
        raise InputError(Message("Give either words to filter out or words to keep, not both."))
    profile = PROFILES[name]
    return replace(
        profile,
        stemmer=stemmer or profile.stemmer,
        stopwords=profile.stopwords if stopwords is None else _words_in(stopwords),
        keep=None if keep is None else _words_in(keep),
    )


def _words_in(text: str) -> frozenset[str]:
    return frozenset(fold(text[start:end]) for start, end in word_spans(text))
