"""Summaries of one article, by any method."""

from collections.abc import Sequence
from dataclasses import dataclass

from ringkas.summaries.length import length_note, shortened
from ringkas.summaries.model import Model, load_model
from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.selection import choose
from ringkas.text.document import PROFILES, Document, preprocess
from ringkas.text.sentences import join_sentences

# Raise it when cleaning, splitting or the rules change summaries, so that `batch --outdated` redoes them.
RULES_VERSION = 2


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
    note: str | None = None  # Why it is not the length that was asked for.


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
            indices[pick], shortened(document.sentences[indices[pick]].text, options), rank,
            relevance.item(pick), redundancy.item(pick), scores.item(pick),
        )
        for rank, (pick, relevance, redundancy, scores) in enumerate(rounds, 1)
    ]  # fmt: skip
    picked.sort(key=lambda sentence: sentence.index)
    text = join_sentences([sentence.text for sentence in picked])
    version = model.version if model else model_version(options.method)
    note = length_note([document.sentences[sentence.index] for sentence in picked], len(indices), options)
    return Summary(text, tuple(picked), options.method, version, document.indonesian, note)


def model_version(method: str) -> str:
    """Changes with the rules, and with the method's model file if it has one."""
    return f"{load_model().version}.{RULES_VERSION}" if method == "learned" else str(RULES_VERSION)
