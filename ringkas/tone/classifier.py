"""The tone of an article, and its tone towards a named subject."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ringkas.errors import InputError
from ringkas.messages import Message
from ringkas.text.document import Document, preprocess
from ringkas.tone.features import Passage, article_passages, subject_passages
from ringkas.tone.labels import NEUTRAL, TONES
from ringkas.tone.model import Scorer, ToneModel
from ringkas.tone.model_file import load_tone_model
from ringkas.tone.subjects import subject_named

__all__ = [
    "Tone",
    "ToneModel",
    "classify_tone",
    "judge_document",
    "load_tone_model",
    "tone_of",
    "tone_towards",
]


@dataclass(frozen=True, slots=True)
class Tone:
    tone: str
    """`positif`, `netral` or `negatif`."""
    confidence: float
    """The tone's probability."""
    evidence: str
    """The sentence or headline that weighed most. Empty where there was none to read."""
    probabilities: dict[str, float]
    model_version: str


def classify_tone(
    text: str | Sequence[str],
    title: str | None = None,
    subject: str | Sequence[str] | None = None,
    model: ToneModel | str | Path | None = None,
) -> Tone:
    """Whether an article is good or bad news or, given a subject's name or names, good or bad for it."""
    chosen = load_tone_model(model)
    document = preprocess(text, title)
    if not (document.sentences or document.title):
        raise InputError(Message("There is nothing to judge: the text is empty, or has only boilerplate."))
    return judge_document(document, subject, chosen)


def judge_document(document: Document, subject: str | Sequence[str] | None, model: ToneModel) -> Tone:
    tone = tone_of(document, model)
    return tone if subject is None else tone_towards(document, subject, tone.probabilities, model)


def tone_of(document: Document, model: ToneModel) -> Tone:
    """Text in another language is `netral`, with even probabilities."""
    return _decide(article_passages(document) if document.indonesian else [], model.article, model.version)


def tone_towards(
    document: Document, subject: str | Sequence[str], article: Mapping[str, float], model: ToneModel
) -> Tone:
    """`article` is the probabilities of the article's own tone. A subject never named gets `netral`."""
    passages = subject_passages(document, subject_named(subject), article)
    return _decide(passages if document.indonesian else [], model.subject, model.version)


def _decide(passages: Sequence[Passage], scorer: Scorer, version: str) -> Tone:
    if not passages:
        return Tone(NEUTRAL, 1 / len(TONES), "", dict.fromkeys(TONES, 1 / len(TONES)), version)
    scores = scorer.scores(passages).tolist()  # Lists are quicker than NumPy for so few numbers.
    totals = list(map(sum, zip(*scores, strict=True)))
    best = totals.index(max(totals))
    odds = [math.exp(total - totals[best]) for total in totals]
    confidence = 1 / sum(odds)
    support: dict[str, float] = defaultdict(float)
    for passage, its_scores in zip(passages, scores, strict=True):
        if passage.text:
            support[passage.text] += its_scores[best]
    probabilities = {tone: share * confidence for tone, share in zip(TONES, odds, strict=True)}
    return Tone(TONES[best], confidence, max(support, key=support.__getitem__), probabilities, version)
