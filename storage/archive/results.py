"""Writing summaries and classifications, each with the method that made it."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from operator import attrgetter

from sqlalchemy import Connection, bindparam, delete, func, select, update

from ringkas.analysis import Analysis
from ringkas.summaries.options import SummaryOptions
from storage.archive.articles import Article
from storage.database.bulk import among, insert_many
from storage.database.connection import now
from storage.database.upsert import upsert
from storage.tables.articles import articles
from storage.tables.base import Moment
from storage.tables.results import classifications, methods, summaries, summary_sentences

_STATE = ("id", "revision", "analysed_at", "story_id")
_LOCK = (
    select(*articles.c[_STATE])
    .where(among(articles.c.id))
    .order_by(articles.c.id)
    .with_for_update(key_share=True)
)
_METHOD = select(methods.c.id).where(
    *(one == bindparam(one.name) for one in methods.c if not one.primary_key)
)
_DROP_ALL = {table: delete(table).where(among(table.c.article_id)) for table in (summaries, classifications)}
_DROP_METHOD = {
    table: drop.where(table.c.method_id == bindparam("method")) for table, drop in _DROP_ALL.items()
}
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
    """Lock the articles, and keep the results of those that nobody has changed or pruned meanwhile."""
    rows = connection.execute(_LOCK, {"ids": [result.article.id for result in results]})
    states, state_of = set(map(tuple, rows.all())), attrgetter(*_STATE)
    return [result for result in results if state_of(result.article) in states]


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

    revised = [one.article.id for one in results if one.article.revision and not one.article.analysed_at]
    again = [one.article.id for one in results if one.article.analysed_at]
    for table, method_id in (summaries, summary_method), (classifications, topic_method):
        if revised:
            connection.execute(_DROP_ALL[table], {"ids": revised})
        if again:
            connection.execute(_DROP_METHOD[table], {"ids": again, "method": method_id})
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
    while (found := connection.scalar(_METHOD, row)) is None:
        upsert(connection, methods, [row], key=tuple(row))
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
    insert_many(connection, summaries, summary_rows)
    insert_many(connection, summary_sentences, sentence_rows)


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
    insert_many(connection, classifications, rows)
