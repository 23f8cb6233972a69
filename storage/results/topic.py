"""An article's topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from storage.database.bulk import insert_many
from storage.database.connection import now
from storage.results.base import Analysed, Analyser, AnalysisOptions, ResultKind, StoredResult
from storage.tables.results import classifications

if TYPE_CHECKING:
    from ringkas.topics.classifier import Classification


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredClassification(StoredResult):
    topic: str
    confidence: float
    probabilities: dict[str, float]
    evidence: Sequence[str]


class TopicKind(ResultKind["Classification"]):
    name = "topic"
    tables = (classifications,)
    export_fields = ("topic", "confidence")

    def analyser(self, settings: AnalysisOptions) -> Analyser["Classification"]:
        from ringkas.topics.classifier import classify_document, load_model

        model = load_model(settings.topic_model)
        return Analyser(model.method, model.version, lambda one: classify_document(one.document, model))

    def save(self, connection: Connection, batch: Sequence[Analysed], method_id: int) -> None:
        shared = {"method_id": method_id, "created_at": now()}
        names = ("topic", "confidence", "probabilities", "evidence")
        rows = [
            {"article_id": one.article.id, **shared} | {name: getattr(one[self], name) for name in names}
            for one in batch
        ]
        insert_many(connection, classifications, rows)

    def article_columns(self, result: "Classification") -> dict[str, object]:
        return {"topic": result.topic, "confidence": result.confidence}

    def load(self, connection: Connection, article_id: int, zone: tzinfo) -> dict[str, Any]:
        stored = tuple(StoredClassification(**row) for row in self.stored_rows(connection, article_id, zone))
        return {"classifications": stored} | ({} if stored else {"topic": None, "confidence": None})


TOPIC = TopicKind()
