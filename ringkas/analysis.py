"""A summary, a topic, names, quotations and tone from one preprocessing pass."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ringkas.entities.entity import Entity
from ringkas.entities.finder import find_document_entities
from ringkas.quotes.finder import find_document_quotes
from ringkas.quotes.quote import Quote
from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.summarizer import Summary, summarize_document
from ringkas.text.document import PROFILES, Document, preprocess
from ringkas.tone.classifier import Tone, ToneModel, tone_of
from ringkas.tone.model_file import load_tone_model
from ringkas.topics.classifier import Classification, TopicModel, classify_document, load_model

_DEFAULTS = SummaryOptions()


@dataclass(frozen=True, slots=True)
class Analysis:
    summary: Summary
    classification: Classification
    entities: list[Entity]
    quotes: list[Quote]
    tone: Tone
    document: Document = field(repr=False)


def analyze(
    text: str | Sequence[str],
    title: str | None = None,
    *,
    options: SummaryOptions = _DEFAULTS,
    model: TopicModel | str | Path | None = None,
    tone_model: ToneModel | str | Path | None = None,
) -> Analysis:
    """Analyse a text, or a list of sentences taken as already split."""
    document = preprocess(text, title)
    to_summarize = (
        document if options.profile == "default" else preprocess(text, title, PROFILES[options.profile])
    )
    entities = find_document_entities(document)
    return Analysis(
        summarize_document(to_summarize, options),
        classify_document(document, model if isinstance(model, TopicModel) else load_model(model)),
        entities,
        find_document_quotes(document, entities),
        tone_of(document, load_tone_model(tone_model)),
        document,
    )
