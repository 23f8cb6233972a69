"""Summaries of one article, by any method."""

from collections.abc import Sequence
from dataclasses import dataclass

from ringkas.summaries.model import Model, load_model
from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.selection import choose
from ringkas.text.document import PROFILES, Document, preprocess
from ringkas.text.sentences import join_sentences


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


def summarize_document(document: Document, options: SummaryOptions, model: Model | None = None) -> Summary:
    """Summarize an article that was preprocessed with the profile that `options` names."""
    indices, rounds, _ = choose(document, options, model)
    picked = [
        SummarySentence(
            indices[pick], document.sentences[indices[pick]].text, rank,
            relevance.item(pick), redundancy.item(pick), scores.item(pick),
        )
        for rank, (pick, relevance, redundancy, scores) in enumerate(rounds, 1)
    ]  # fmt: skip
    picked.sort(key=lambda sentence: sentence.index)
    text = join_sentences([sentence.text for sentence in picked])
    version = model.version if model else model_version(options.method)
    return Summary(text, tuple(picked), options.method, version, document.indonesian)


def model_version(method: str) -> str:
    """Changes whenever the method's model file does. The methods that have none are at version 1."""
    return load_model().version if method == "learned" else "1"
