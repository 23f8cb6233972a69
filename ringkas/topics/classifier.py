"""The topic of an article."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ringkas.text.document import Document, preprocess

OTHER = "lainnya"
SHIPPED = Path(__file__).with_name("data") / "default.npz"


@dataclass(frozen=True, eq=False)
class TopicModel:
    method: str
    version: str
    topics: tuple[str, ...]
    columns: dict[str, int]
    idf: NDArray[np.float32]
    weights: NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Classification:
    topic: str
    confidence: float
    probabilities: dict[str, float]
    evidence: tuple[str, ...]
    method: str
    model_version: str
    indonesian: bool


@lru_cache(maxsize=4)
def load_model(model: str | Path | None = None) -> TopicModel:
    with np.load(model or SHIPPED) as file:
        columns = {term: column for column, term in enumerate(file["terms"].tobytes().decode().split("\n"))}
        return TopicModel(
            "ensemble", "0", tuple(file["topics"].tolist()), columns, file["idf"], file["weights"]
        )


def classify_document(document: Document, model: TopicModel) -> Classification:
    sentences = [document.title, *document.sentences] if document.title else document.sentences
    counts = Counter(word for sentence in sentences for word in sentence.tokens if word in model.columns)
    words = list(counts)
    columns = np.array([model.columns[word] for word in words], dtype=np.intp)
    values = (1 + np.log(list(counts.values()))) * model.idf[columns]
    shares = model.weights[columns] * (values / (np.linalg.norm(values) or 1))[:, None]
    odds = np.exp(shares.sum(axis=0))
    odds /= odds.sum()
    best = int(odds.argmax())
    return Classification(
        topic=model.topics[best] if odds[best] > 0.3 else OTHER,
        confidence=float(odds[best]),
        probabilities=dict(zip(model.topics, odds.tolist(), strict=True)),
        evidence=tuple(words[index] for index in np.argsort(-shares[:, best])[:5]),
        method=model.method,
        model_version=model.version,
        indonesian=document.indonesian,
    )


def classify(
    text: str | Sequence[str], title: str | None = None, model: TopicModel | str | Path | None = None
) -> Classification:
    chosen = model if isinstance(model, TopicModel) else load_model(model)
    return classify_document(preprocess(text, title), chosen)
