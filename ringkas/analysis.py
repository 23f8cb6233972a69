"""A summary and a topic from one preprocessing pass."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.summarizer import Summary, summarize_document
from ringkas.text.document import PROFILES, Document, preprocess
from ringkas.topics.classifier import Classification, TopicModel, classify_document, load_model

_DEFAULTS = SummaryOptions()


@dataclass(frozen=True, slots=True)
class Analysis:
    summary: Summary
    classification: Classification
    document: Document = field(repr=False)


def analyze(
    text: str | Sequence[str],
    title: str | None = None,
    *,
    options: SummaryOptions = _DEFAULTS,
    model: TopicModel | str | Path | None = None,
) -> Analysis:
    """Summarize and classify a text, or a list of sentences taken as already split."""
    document = preprocess(text, title)
    to_summarize = (
        document if options.profile == "default" else preprocess(text, title, PROFILES[options.profile])
    )
    return Analysis(
        summarize_document(to_summarize, options),
        classify_document(document, model if isinstance(model, TopicModel) else load_model(model)),
        document,
    )
