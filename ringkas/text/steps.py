"""The output of each preprocessing step, for showing."""

from collections.abc import Sequence
from dataclasses import dataclass

from ringkas.errors import InputError
from ringkas.text.cleaning import clean
from ringkas.text.document import Sentence, preprocess
from ringkas.text.profiles import Profile
from ringkas.text.words import vocabulary


@dataclass(frozen=True, slots=True)
class SentenceSteps:
    text: str
    paragraph: int
    folded: str
    tokens: Sequence[str]
    filtered: Sequence[str]
    stems: Sequence[str]


@dataclass(frozen=True, slots=True)
class Steps:
    stemmer: str
    indonesian: bool
    cleaned: str
    title: SentenceSteps | None
    sentences: Sequence[SentenceSteps]


def trace(text: str | Sequence[str], title: str | None, profile: Profile) -> Steps:
    """What `preprocess` gives, with the steps that it passes through on the way."""
    document = preprocess(text, title, profile)
    if not document.sentences:
        raise InputError("There is no text to preprocess: the input is empty, or holds only boilerplate.")
    heading = _steps(document.title, profile) if document.title else None
    sentences = [_steps(sentence, profile) for sentence in document.sentences]
    kept = (sentence.text for sentence in sentences if sentence.tokens)
    cleaned = clean(text, title) if isinstance(text, str) else " ".join(kept)
    return Steps(profile.stemmer, document.indonesian, cleaned, heading, sentences)


def _steps(sentence: Sentence, profile: Profile) -> SentenceSteps:
    text = sentence.text
    filtered = [word.token for word in vocabulary(profile).read(text) if word.stem]
    return SentenceSteps(text, sentence.paragraph, text.lower(), sentence.tokens, filtered, sentence.stems)
