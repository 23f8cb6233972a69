"""Classifies an article by topic."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ringkas.text.document import Document, preprocess
from ringkas.topics.features import Words, words_of
from ringkas.topics.model import TopicModel
from ringkas.topics.model_file import FILES, SHIPPED

__all__ = ["SHIPPED", "Classification", "TopicModel", "classify", "classify_document", "load_model"]

EVIDENCE_WORDS = 6


@dataclass(frozen=True, slots=True)
class Classification:
    topic: str
    """The most probable topic, or `lainnya` where none is likely."""
    confidence: float
    """The probability of `topic`. For `lainnya` it is 0, unless the model was taught examples of it."""
    probabilities: dict[str, float]
    """Over the model's topics, which `lainnya` is not among. They sum to 1."""
    evidence: tuple[str, ...]
    """The article's words that weighed most, strongest first."""
    method: str
    model_version: str
    indonesian: bool
    second_topic: str | None = None
    """Given where the article is likely to be about another topic as well."""


def load_model(model: str | Path | None = None) -> TopicModel:
    """The model in a file, or the shipped one. It is read again only when the file has changed."""
    return FILES.load(model)


def classify(
    text: str | Sequence[str], title: str | None = None, model: TopicModel | str | Path | None = None
) -> Classification:
    """Classify an article with the shipped model, a loaded one, or the one in a file."""
    chosen = model if isinstance(model, TopicModel) else load_model(model)
    return classify_document(preprocess(text, title), chosen)


def classify_document(document: Document, model: TopicModel) -> Classification:
    return classify_words(words_of(document), model)


def classify_words(words: Words, model: TopicModel) -> Classification:
    counts = model.features.count(words)
    known, columns = model.columns.find(counts)
    frequencies = np.fromiter(counts.values(), np.float32, len(counts))[known]
    values = model.features.weigh(frequencies, model.idf[columns])
    length = math.sqrt(values @ values)
    scores, contributions = model.scorer.score(columns, values / (length or 1))

    strongest = contributions.argsort()[: -EVIDENCE_WORDS - 1 : -1]
    terms = list(counts)
    deciding = [terms[index] for index in known[strongest[contributions[strongest] > 0]].tolist()]
    verdict = model.decide(scores, length, words.indonesian)
    return Classification(
        *verdict,
        second_topic=verdict.second_topic,
        evidence=model.features.as_written(deciding, words),
        method=model.method,
        model_version=model.version,
        indonesian=words.indonesian,
    )
