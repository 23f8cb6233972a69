"""The one preprocessing pass, and what it gives to the summarizers and classifiers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ringkas.errors import InputError
from ringkas.text.cleaning import clean
from ringkas.text.sentences import split_sentences

MAX_CHARACTERS = 1_000_000


@dataclass(frozen=True, slots=True)
class Profile:
    stemmer: str = "nazief-adriani"


PROFILES = {"default": Profile(), "paper": Profile(stemmer="first-match")}


class Sentence(NamedTuple):
    text: str
    paragraph: int
    tokens: Sequence[str]
    stems: Sequence[str]
    starts_in_quote: bool = False
    ends_in_quote: bool = False


class Document(NamedTuple):
    title: Sentence | None
    sentences: Sequence[Sentence]
    indonesian: bool


def preprocess(
    text: str | Sequence[str], title: str | None = None, profile: Profile = PROFILES["default"]
) -> Document:
    from ringkas.text.stemming import STEMMERS
    from ringkas.text.stopwords import STOPWORDS

    stem = STEMMERS[profile.stemmer]

    def build(shown: str, paragraph: int) -> Sentence:
        tokens = re.findall(r"\w+(?:[-']\w+)*", shown.lower())
        return Sentence(shown, paragraph, tokens, [stem(word) for word in tokens if word not in STOPWORDS])

    if isinstance(text, str):
        if len(text) > MAX_CHARACTERS:
            raise InputError("The text is too long.")
        paragraphs = enumerate(clean(text, title).split("\n\n"))
        sentences = [build(shown, n) for n, part in paragraphs for shown in split_sentences(part)]
    else:
        sentences = [build(clean(shown), 0) for shown in text]
    return Document(build(title, 0) if title else None, sentences, True)
