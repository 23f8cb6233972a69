"""The kinds of result. Analysis, batches, export and the article's details all follow this list."""

from typing import Any

from storage.results.base import Analysers, AnalysisOptions, ResultKind
from storage.results.entities import ENTITIES
from storage.results.quotes import QUOTES
from storage.results.summary import SUMMARY
from storage.results.tone import TONE
from storage.results.topic import TOPIC

KINDS: tuple[ResultKind[Any], ...] = (SUMMARY, TOPIC, TONE, ENTITIES, QUOTES)


def load_analysers(settings: AnalysisOptions) -> Analysers:
    """Raises InputError if a model file is missing or damaged."""
    return {kind: kind.analyser(settings) for kind in KINDS}
