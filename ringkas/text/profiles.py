"""The options of the one preprocessing pipeline."""

from dataclasses import dataclass

from ringkas.errors import InputError
from ringkas.text.stemming import STEMMERS
from ringkas.text.stopwords import STOPWORDS


@dataclass(frozen=True, slots=True)
class Profile:
    stemmer: str = "nazief-adriani"
    letters_only: bool = False  # Anything but a-z separates words.
    keep_names: bool = True
    stopwords: frozenset[str] = STOPWORDS
    keep: frozenset[str] | None = None  # If given, only these words and those with these stems pass.

    def __post_init__(self) -> None:
        if self.stemmer not in STEMMERS:
            raise InputError(f"There is no stemmer {self.stemmer!r}. Choose from: {', '.join(STEMMERS)}.")


DEFAULT = Profile()
PROFILES = {"default": DEFAULT, "paper": Profile(stemmer="first-match", letters_only=True, keep_names=False)}
