"""Stored articles with their reference summaries, to try methods on without storing the results."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import Connection, select

from storage.archive.articles import load
from storage.database.connection import Database, now
from storage.evaluation.picks import follow, sentences_of
from storage.filters import Filters
from storage.search.selection import all_matching
from storage.tables.articles import articles, reference_summaries
from storage.tables.evaluation import picked_sentences

_CHUNK = 500


@dataclass(frozen=True, slots=True)
class ReferencedArticle:
    id: int
    title: str | None
    text: str
    sentences: tuple[str, ...] | None  # where the article was imported already split
    texts: tuple[str, ...]
    picks: tuple[tuple[int, ...], ...]  # without the outdated ones


def referenced_articles(database: Database, filters: Filters, origin: str) -> Iterator[ReferencedArticle]:
    """The matching articles that have references of this origin, in the order stored."""
    referenced = select(reference_summaries.c.article_id).filter_by(origin=origin)
    with database.read() as connection:
        conditions = all_matching(connection, filters.pinned(now()))
        listing = select(articles.c.id).where(articles.c.id.in_(referenced), *conditions)
        ids = sorted(connection.scalars(listing))
    for start in range(0, len(ids), _CHUNK):
        with database.read() as connection:
            chunk = list(_chunk(connection, ids[start : start + _CHUNK], origin))
        yield from chunk


def _chunk(connection: Connection, ids: list[int], origin: str) -> Iterator[ReferencedArticle]:
    stored = load(connection, ids)
    references = (
        select(*reference_summaries.c["article_id", "text"], picked_sentences.c.sentences)
        .outerjoin_from(reference_summaries, picked_sentences)
        .where(reference_summaries.c.article_id.in_(stored), reference_summaries.c.origin == origin)
        .order_by(*reference_summaries.primary_key)
    )
    for article_id, group in groupby(connection.execute(references), lambda row: row.article_id):
        rows, article = list(group), stored[article_id]
        quoted = [row.sentences for row in rows if row.sentences is not None]
        present = sentences_of(article) if quoted else []
        picks = (follow(picked, present) for picked in quoted)
        yield ReferencedArticle(
            article_id,
            article.title,
            article.text,
            tuple(article.sentences or ()) or None,
            tuple(row.text for row in rows if row.text),
            tuple(tuple(one) for one in picks if one is not None),
        )
