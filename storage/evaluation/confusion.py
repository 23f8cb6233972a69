"""The articles behind one cell of a confusion matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, select

from storage.evaluation.judgements import check_truths, count_judgements
from storage.filters import Filters
from storage.tables.articles import articles
from storage.tables.results import classifications


@dataclass(frozen=True, slots=True)
class Cell:
    against: str  # one of TRUTHS
    model: int  # its id
    truth: str
    predicted: str


@dataclass(frozen=True, slots=True)
class CellArticle:
    id: int
    title: str | None
    source: str
    section: str | None
    dated_at: datetime
    confidence: float  # this model's


def articles_in_cell(
    connection: Connection,
    filters: Filters,
    cell: Cell,
    *,
    models: Sequence[str] = (),
    without: Sequence[str] = (),
    newest: int | None = None,
) -> list[CellArticle]:
    """The articles that `compare_topics` counts in the cell, given the same options. Newest first."""
    check_truths([cell.against])
    judged = count_judgements(connection, filters, "method", models, without, newest)
    if cell.model not in judged.comparison.compared:
        return []
    shown = articles.c["label", "title", "source", "section", "dated_at"]
    results = judged.comparison.with_results(classifications, *shown)
    statement = select(
        *results.c["id", "shared", "label", "title", "source", "section", "dated_at", "confidence"]
    )
    statement = statement.where(results.c.method_id == cell.model, results.c.topic == cell.predicted)
    common_only = judged.have_common(cell.against)
    return [
        CellArticle(row.id, row.title, row.source, row.section, row.dated_at, row.confidence)
        for row in connection.execute(statement.order_by(results.c.dated_at.desc(), results.c.id.desc()))
        if judged.truth(cell.against, cell.model, row) == cell.truth
        and (not common_only or judged.is_common(cell.against, row))
    ]
