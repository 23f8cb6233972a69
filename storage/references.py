"""Reference summaries: what stored summaries are scored against."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import Connection

from storage.database import now
from storage.tables.articles import reference_summaries
from storage.upsert import upsert


@dataclass(frozen=True, slots=True)
class Reference:
    article_id: int
    origin: str
    author: str = ""
    text: str | None = None
    picks: Sequence[int] | None = None


def save(connection: Connection, references: Sequence[Reference]) -> None:
    """Store references, replacing those of the same article, origin and author."""
    rows = [asdict(reference) | {"created_at": now()} for reference in references]
    upsert(connection, reference_summaries, rows, update=("text", "picks", "created_at"))
