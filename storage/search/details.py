"""One article with all that is stored about it."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any

from sqlalchemy import Connection, Table, select

from ringkas.errors import NotFoundError
from storage.filters import DEFAULT_ZONE, LARGEST_ID, time_zone
from storage.search.shown import HEADING, Heading, in_zone
from storage.tables.articles import articles, bodies, reference_summaries
from storage.tables.results import classifications, methods, summaries, summary_sentences


@dataclass(frozen=True, slots=True)
class ArticleSentence:
    position: int  # from 0, as summaries and picks count
    paragraph: int
    text: str


@dataclass(frozen=True, slots=True)
class ChosenSentence:
    position: int
    rank: int
    relevance: float
    redundancy: float
    score: float
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    method_id: int
    method: str
    parameters: dict[str, Any]
    model_version: str
    current: bool  # the one that lists and exports show
    created_at: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredSummary(Result):
    text: str
    words: int
    article_words: int
    sentences: tuple[ChosenSentence, ...]  # in the article's order


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredClassification(Result):
    topic: str
    confidence: float
    probabilities: dict[str, float]
    evidence: Sequence[str]


@dataclass(frozen=True, slots=True)
class StoredReference:
    origin: str  # imported, publisher or respondent
    author: str
    text: str | None
    picks: Sequence[int] | None
    created_at: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Details(Heading):
    origin: str
    tags: Sequence[str]
    modified_at: datetime | None
    stored_at: datetime
    analysed_at: datetime | None  # None while analysis is owed, and then there are no results
    revision: int
    text: str
    summary: str | None  # the current one's text
    sentences: tuple[ArticleSentence, ...]
    summaries: tuple[StoredSummary, ...]  # the current one first, then the newest
    classifications: tuple[StoredClassification, ...]  # likewise
    references: tuple[StoredReference, ...]


_MORE = articles.c["origin", "tags", "modified_at", "stored_at", "analysed_at", "revision"]


def load_details(connection: Connection, article_id: int, zone: str = DEFAULT_ZONE) -> Details:
    """Any stored article, analysed or not. Raises NotFoundError."""
    statement = (
        select(
            *HEADING,
            *_MORE,
            *articles.c["summary_method_id", "topic_method_id"],
            *bodies.c["text", "sentences"],
        )
        .join_from(articles, bodies)
        .where(articles.c.id == article_id)
    )
    found = connection.execute(statement).mappings().first() if 0 < article_id <= LARGEST_ID else None
    if not found:
        raise NotFoundError(f"there is no article {article_id}; it may have been pruned")
    local = time_zone(zone)
    row = in_zone(found, local)
    summary_method, topic_method = row.pop("summary_method_id"), row.pop("topic_method_id")
    its_summaries: tuple[StoredSummary, ...] = ()
    its_topics: tuple[StoredClassification, ...] = ()
    if row["analysed_at"]:
        chosen = _chosen_sentences(connection, article_id)
        its_summaries = tuple(
            StoredSummary(**result, sentences=tuple(chosen[result["method_id"]]))
            for result in _results(connection, summaries, article_id, summary_method, local)
        )
        results = _results(connection, classifications, article_id, topic_method, local)
        its_topics = tuple(StoredClassification(**result) for result in results)
    else:  # whatever is stored is of an earlier revision
        row |= {"topic": None, "confidence": None}
    row["sentences"] = _split(row["sentences"] or row["text"], row["title"])
    return Details(
        **row,
        summary=its_summaries[0].text if its_summaries else None,
        summaries=its_summaries,
        classifications=its_topics,
        references=_references(connection, article_id, local),
    )


def _split(text: str | Sequence[str], title: str | None) -> tuple[ArticleSentence, ...]:
    from ringkas.text.document import MAX_CHARACTERS, preprocess

    if sum(map(len, [text] if isinstance(text, str) else text)) + len(title or "") > MAX_CHARACTERS:
        return ()  # too long to analyse, but it can still be looked at
    # Where a teaser is empty, its headline was analysed in its place.
    sentences = preprocess(text, title).sentences or preprocess([title] if title else []).sentences
    return tuple(
        ArticleSentence(n, sentence.paragraph, sentence.text) for n, sentence in enumerate(sentences)
    )


def _results(
    connection: Connection, table: Table, article_id: int, current: int, zone: tzinfo
) -> Iterator[dict[str, Any]]:
    statement = (
        select(*(column for column in table.c if column.name != "article_id"))
        .add_columns(methods.c.name.label("method"), *methods.c["parameters", "model_version"])
        .join_from(table, methods)
        .where(table.c.article_id == article_id)
        .order_by(table.c.method_id != current, table.c.created_at.desc())
    )
    for row in connection.execute(statement).mappings():
        yield in_zone(row, zone) | {
            "parameters": json.loads(row["parameters"]),
            "current": row["method_id"] == current,
        }


def _chosen_sentences(connection: Connection, article_id: int) -> dict[int, list[ChosenSentence]]:
    columns = summary_sentences.c["method_id", "position", "rank", "relevance", "redundancy", "score", "text"]
    statement = select(*columns).filter_by(article_id=article_id).order_by(summary_sentences.c.position)
    chosen = defaultdict(list)
    for method_id, *values in connection.execute(statement):
        chosen[method_id].append(ChosenSentence(*values))
    return chosen


def _references(connection: Connection, article_id: int, zone: tzinfo) -> tuple[StoredReference, ...]:
    columns = reference_summaries.c["origin", "author", "text", "picks", "created_at"]
    statement = select(*columns).filter_by(article_id=article_id).order_by(*reference_summaries.primary_key)
    return tuple(StoredReference(**in_zone(row, zone)) for row in connection.execute(statement).mappings())
