"""Summaries of one article, by any method."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ringkas.errors import InputError
from ringkas.summaries.mmr import Round, select
from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.similarity import Similarity
from ringkas.text.document import PROFILES, Document, preprocess


@dataclass(frozen=True, slots=True)
class SummarySentence:
    """A picked sentence: its place in the article (from 0), the round that picked it (from 1), and why."""

    index: int
    text: str
    rank: int
    relevance: float
    redundancy: float
    score: float


@dataclass(frozen=True, slots=True)
class Summary:
    text: str
    sentences: tuple[SummarySentence, ...]
    method: str
    model_version: str
    indonesian: bool


def summarize(
    text: str | Sequence[str],
    title: str | None = None,
    method: str = "learned",
    sentences: int = 3,
    words: int | None = None,
    query: str | None = None,
    lambda_: float = 0.85,
    profile: str = "default",
) -> Summary:
    """Summarize a text, or a list of sentences taken as already split."""
    options = SummaryOptions(method, sentences, words, query, lambda_, profile)
    return summarize_document(preprocess(text, title, PROFILES[profile]), options)


def summarize_document(document: Document, options: SummaryOptions) -> Summary:
    """Summarize an article that was preprocessed with the profile that `options` names."""
    picked = [
        SummarySentence(
            pick, document.sentences[pick].text, rank,
            float(relevance[pick]), float(redundancy[pick]), float(scores[pick]),
        )
        for rank, (pick, relevance, redundancy, scores) in enumerate(rounds(document, options), 1)
    ]  # fmt: skip
    picked.sort(key=lambda sentence: sentence.index)
    text = " ".join(sentence.text for sentence in picked)
    return Summary(text, tuple(picked), options.method, model_version(options.method), document.indonesian)


def model_version(method: str) -> str:
    """Changes whenever the method's model does."""
    return "0"


def rounds(document: Document, options: SummaryOptions) -> Iterator[Round]:
    """The MMR rounds that make the summary."""
    if not document.sentences:
        raise InputError("there is no sentence to summarize: the text is empty, or only boilerplate")
    measure = "cosine" if options.method in ("lead", "learned") else options.method
    similarity = Similarity([sentence.stems for sentence in document.sentences], measure)
    if options.method in ("lead", "learned"):
        relevance = 1 / np.arange(1.0, len(document.sentences) + 1)
    else:
        query = (
            preprocess([options.query], None, PROFILES[options.profile]).sentences[0]
            if options.query
            else None
        )
        relevance = similarity.to_query((query or document.title or document.sentences[0]).stems)
    ranked = select(relevance, similarity.to_sentence, 1 if options.method == "lead" else options.lambda_)
    if options.words is None:
        yield from islice(ranked, options.sentences)
        return
    total = 0
    for step in ranked:
        length = len(document.sentences[step.pick].tokens)
        if total and total + length / 2 >= options.words:
            return
        total += length
        yield step
