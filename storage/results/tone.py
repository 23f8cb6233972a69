"""An article's tone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from storage.database.bulk import insert_many
from storage.database.connection import now
from storage.results.base import Analysed, Analyser, AnalysisOptions, ResultKind, StoredResult, rounded
from storage.tables.tone import tones

if TYPE_CHECKING:
    from ringkas.tone.classifier import Tone


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredTone(StoredResult):
    tone: str
    confidence: float
    probabilities: dict[str, float]
    evidence: str


class ToneKind(ResultKind["Tone"]):
    name = "tone"
    tables = (tones,)
    export_fields = ("tone", "tone_confidence", "tone_label")

    def analyser(self, settings: AnalysisOptions) -> Analyser["Tone"]:
        from ringkas.tone.classifier import load_tone_model, tone_of

        model = load_tone_model(settings.tone_model)
        return Analyser("linear", model.version, lambda one: tone_of(one.document, model))

    def save(self, connection: Connection, batch: Sequence[Analysed], method_id: int) -> None:
        shared = {"method_id": method_id, "created_at": now()}
        names = ("tone", "confidence", "evidence")
        rows = [
            {"article_id": one.article.id, **shared, "probabilities": rounded(one[self].probabilities)}
            | {name: getattr(one[self], name) for name in names}
            for one in batch
        ]
        insert_many(connection, tones, rows)

    def article_columns(self, result: "Tone") -> dict[str, object]:
        return {"tone": result.tone, "tone_confidence": result.confidence}

    def load(self, connection: Connection, article_id: int, zone: tzinfo) -> dict[str, Any]:
        stored = tuple(StoredTone(**row) for row in self.stored_rows(connection, article_id, zone))
        return {"tones": stored} | ({} if stored else {"tone": None, "tone_confidence": None})


TONE = ToneKind()
