"""Writing summaries and classifications, each with the method that made it."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from ringkas.analysis import Analysis
from ringkas.summaries.options import SummaryOptions
from storage.articles import Article
from storage.database import now
from storage.tables.articles import articles
from storage.tables.base import Moment
from storage.tables.results import classifications, methods, summaries, summary_sentences
from storage.upsert import upsert

_MAKE_CURRENT = (
    update(articles)
    .where(articles.c.id == bindparam("article_id"))
    .values(analysed_at=func.coalesce(articles.c.analysed_at, bindparam("moment", type_=Moment)))
)


@dataclass(frozen=True, slots=True)
class Analysed:
    """An article as it was read, and what came of it."""

    article: Article
    analysis: Analysis


def unchanged(connection: Connection, results: Sequence[Analysed]) -> list[Analysed]:
    """Lock the articles, and keep the results of those that were not revised or pruned meanwhile."""
    chosen = articles.c.id.in_([result.article.id for result in results])
    statement = select(*articles.c["id", "revision"]).where(chosen).order_by(articles.c.id)
    revisions = {
        row.id: row.revision for row in connection.execute(statement.with_for_update(key_share=True))
    }
    return [result for result in results if revisions.get(result.article.id) == result.article.revision]


def save(
    connection: Connection, results: Sequence[Analysed], options: SummaryOptions, *, current: bool
) -> None:
    """Store results that one method and model made. Those of other methods stay while the text does."""
    if not results:
        return
    summary, classification = results[0].analysis.summary, results[0].analysis.classification
    parameters = {name.rstrip("_"): value for name, value in asdict(options).items() if name != "method"}
    summary_method = _method_id(connection, "summary", summary.method, parameters, summary.model_version)
    topic_method = _method_id(connection, "topic", classification.method, {}, classification.model_version)

    ids = [result.article.id for result in results]
    revised = [result.article.id for result in results if not result.article.analysed_at]
    for table, method_id in (summaries, summary_method), (classifications, topic_method):
        connection.execute(delete(table).where(table.c.article_id.in_(revised)))
        if len(revised) < len(ids):
            connection.execute(
                delete(table).where(table.c.article_id.in_(ids), table.c.method_id == method_id)
            )
    _insert_summaries(connection, results, summary_method)
    _insert_classifications(connection, results, topic_method)

    moment = now()
    rows = [
        {
            "article_id": result.article.id,
            "moment": moment,
            "summary_method_id": summary_method,
            "topic_method_id": topic_method,
            "topic": result.analysis.classification.topic,
            "confidence": result.analysis.classification.confidence,
        }
        for result in results
        if current or not result.article.analysed_at
    ]
    if rows:
        connection.execute(_MAKE_CURRENT, rows)


def _method_id(
    connection: Connection, task: str, name: str, parameters: dict[str, object], version: str
) -> int:
    row = {
        "task": task,
        "name": name,
        "parameters": json.dumps(parameters, sort_keys=True),
        "model_version": version,
    }
    lookup = select(methods.c.id).filter_by(**row)
    if (found := connection.scalar(lookup)) is None:
        upsert(connection, methods, [row], key=tuple(row))
        found = connection.scalar(lookup)
    return int(found)


def _insert_summaries(connection: Connection, results: Sequence[Analysed], method_id: int) -> None:
    moment = now()
    summary_rows, sentence_rows = [], []
    for result in results:
        key = {"article_id": result.article.id, "method_id": method_id}
        summary = result.analysis.summary
        lengths = [len(sentence.tokens) for sentence in result.analysis.document.sentences]
        words = sum(lengths[sentence.index] for sentence in summary.sentences)
        summary_rows.append(
            {**key, "text": summary.text, "words": words, "article_words": sum(lengths), "created_at": moment}
        )
        sentence_rows += [
            {
                **key,
                "position": sentence.index,
                "rank": sentence.rank,
                "relevance": sentence.relevance,
                "redundancy": sentence.redundancy,
                "score": sentence.score,
                "text": sentence.text,
            }
            for sentence in summary.sentences
        ]
    connection.execute(insert(summaries), summary_rows)
    connection.execute(insert(summary_sentences), sentence_rows)


def _insert_classifications(connection: Connection, results: Sequence[Analysed], method_id: int) -> None:
    moment = now()
    rows = [
        {
            "article_id": result.article.id,
            "method_id": method_id,
            "topic": (found := result.analysis.classification).topic,
            "confidence": found.confidence,
            "probabilities": found.probabilities,
            "evidence": found.evidence,
            "created_at": moment,
        }
        for result in results
    ]
    connection.execute(insert(classifications), rows)
