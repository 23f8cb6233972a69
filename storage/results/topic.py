"""An article's topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, select

from ringkas.topics.taxonomy import iptc_code
from storage.database.bulk import insert_many
from storage.database.connection import now
from storage.filters import Filters
from storage.results.base import Analysed, Analyser, AnalysisOptions, ResultKind, StoredResult, rounded
from storage.search.conditions import SHOWN_SECOND_TOPIC, SHOWN_TOPIC
from storage.tables.articles import articles
from storage.tables.results import classifications

if TYPE_CHECKING:
    from ringkas.topics.classifier import Classification


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredClassification(StoredResult):
    topic: str
    confidence: float
    second_topic: str | None
    probabilities: dict[str, float]
    evidence: Sequence[str]


class TopicKind(ResultKind["Classification"]):
    name = "topic"
    tables = (classifications,)
    export_fields = ("topic", "confidence", "shown_topic", "second_topic", "iptc_code")

    def analyser(self, settings: AnalysisOptions) -> Analyser["Classification"]:
        from ringkas.topics.classifier import classify_document, load_model

        model = load_model(settings.topic_model)
        return Analyser(model.method, model.version, lambda one: classify_document(one.document, model))

    def save(self, connection: Connection, batch: Sequence[Analysed], method_id: int) -> None:
        shared = {"method_id": method_id, "created_at": now()}
        names = ("topic", "confidence", "second_topic", "evidence")
        rows = [
            {"article_id": one.article.id, **shared, "probabilities": rounded(one[self].probabilities)}
            | {name: getattr(one[self], name) for name in names}
            for one in batch
        ]
        insert_many(connection, classifications, rows)

    def article_columns(self, result: "Classification") -> dict[str, object]:
        return {"topic": result.topic, "confidence": result.confidence, "second_topic": result.second_topic}

    def load(self, connection: Connection, article_id: int, zone: tzinfo) -> dict[str, Any]:
        stored = tuple(StoredClassification(**row) for row in self.stored_rows(connection, article_id, zone))
        if stored:
            return {"classifications": stored}
        # The columns of `articles` may still describe an earlier text. Only a label holds for the new one.
        label = connection.scalar(select(articles.c.label).filter_by(id=article_id))
        missing = dict.fromkeys(("topic", "confidence", "second_topic"))
        return {"classifications": stored, "shown_topic": label, **missing}

    def export(
        self, connection: Connection, ids: Sequence[int], filters: Filters
    ) -> dict[int, dict[str, Any]]:
        shown = select(articles.c.id, SHOWN_TOPIC, SHOWN_SECOND_TOPIC).where(articles.c.id.in_(ids))
        return {
            article_id: {"shown_topic": topic, "second_topic": second, "iptc_code": iptc_code(topic)}
            for article_id, topic, second in connection.execute(shown)
        }


TOPIC = TopicKind()
