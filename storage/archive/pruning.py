"""Deleting old articles."""

from collections.abc import Callable
from datetime import datetime

from sqlalchemy import ColumnElement, and_, exists, func, select

from storage.archive import articles
from storage.database.connection import Database
from storage.database.vacuum import free_disk
from storage.names.pruning import forget_unused
from storage.stories import memory
from storage.tables.articles import articles as article_rows
from storage.tables.articles import reference_summaries
from storage.tables.evaluation import study_articles
from storage.tables.tone import tone_corrections

_CHUNK = 500


def count_prunable(database: Database, before: datetime) -> int:
    with database.read() as connection:
        return connection.execute(select(func.count()).where(_prunable(before))).scalar_one()


def prune(database: Database, before: datetime, advance: Callable[[int], None] = lambda count: None) -> int:
    """Delete the articles dated before then, in short transactions. Returns how many."""
    deleted = 0
    while True:
        with database.write() as connection:
            ids = connection.scalars(select(article_rows.c.id).where(_prunable(before)).limit(_CHUNK)).all()
            if not ids:
                memory.forget(connection, before)
                break
            articles.remove(connection, ids)
        deleted += len(ids)
        advance(len(ids))
    if deleted:
        with database.write() as connection:
            forget_unused(connection)
        free_disk(database)
    return deleted


def _prunable(before: datetime) -> ColumnElement[bool]:
    """What people have added cannot be fetched again, so labelled, referenced and studied articles stay."""
    referenced = exists().where(
        reference_summaries.c.article_id == article_rows.c.id, reference_summaries.c.origin != "publisher"
    )
    studied = exists().where(study_articles.c.article_id == article_rows.c.id)
    tone_corrected = exists().where(
        tone_corrections.c.article_id == article_rows.c.id, tone_corrections.c.undone_at.is_(None)
    )
    unlabelled = and_(article_rows.c.label.is_(None), ~tone_corrected)
    return and_(article_rows.c.dated_at < before, unlabelled, ~referenced, ~studied)
