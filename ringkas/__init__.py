"""Indonesian summaries, topics, names, quotations, tone and stems. No network, SQL or Celery."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ringkas.analysis import analyze
    from ringkas.entities.finder import find_entities
    from ringkas.errors import InputError
    from ringkas.quotes.finder import find_quotes
    from ringkas.summaries.options import SummaryOptions
    from ringkas.summaries.summarizer import summarize
    from ringkas.text.sentences import split_sentences
    from ringkas.text.stemming import stem
    from ringkas.tone.classifier import classify_tone
    from ringkas.topics.classifier import classify

__all__ = [
    "InputError",
    "SummaryOptions",
    "analyze",
    "classify",
    "classify_tone",
    "find_entities",
    "find_quotes",
    "split_sentences",
    "stem",
    "summarize",
]

# Loaded on first use, so that a program that only stems or searches never waits for NumPy.
_HOMES = {
    "InputError": "errors",
    "SummaryOptions": "summaries.options",
    "analyze": "analysis",
    "classify": "topics.classifier",
    "classify_tone": "tone.classifier",
    "find_entities": "entities.finder",
    "find_quotes": "quotes.finder",
    "split_sentences": "text.sentences",
    "stem": "text.stemming",
    "summarize": "summaries.summarizer",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'ringkas' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"ringkas.{_HOMES[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return __all__
