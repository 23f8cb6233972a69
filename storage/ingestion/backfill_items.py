"""The articles that a requested backfill has found, and how far they have come."""

from collections.abc import Mapping
from datetime import date

from sqlalchemy import Connection, case, delete, exists, func, select

from storage.archive import articles as stored
from storage.database.connection import lock_intake
from storage.database.dialects import dialect_of
from storage.database.upsert import upsert
from storage.ingestion.backfills import State
from storage.queue.jobs import Kind
from storage.tables.articles import article_keys, articles
from storage.tables.backfills import backfill_items as items
from storage.tables.backfills import backfills
from storage.tables.work import jobs

_WITH_ARTICLES = items.outerjoin(article_keys, article_keys.c.key == items.c.key).outerjoin(
    articles, articles.c.id == article_keys.c.article_id
)


def add(connection: Connection, backfill_id: int, days_by_key: Mapping[str, date | None]) -> None:
    rows = [
        {"backfill_id": backfill_id, "key": key, "day": day and day.isoformat()}
        for key, day in days_by_key.items()
    ]
    upsert(connection, items, rows)


def count_found(connection: Connection, backfill_id: int) -> int:
    return connection.execute(select(func.count()).where(items.c.backfill_id == backfill_id)).scalar_one()


def count_pending(connection: Connection, backfill_id: int) -> int:
    """How many wait for their page or their analysis. Parked ones do not count."""
    # Nested, since for a join SQLite would read all of the backfill's items for each job.
    is_item = exists().where(items.c.backfill_id == backfill_id, items.c.key == article_keys.c.key)
    is_found = exists().where(article_keys.c.article_id == jobs.c.subject, is_item)
    waiting = jobs.c.kind.in_([Kind.FETCH, Kind.ANALYSE]), jobs.c.run_id == 0, ~jobs.c.parked
    return connection.execute(
        select(func.count(jobs.c.subject.distinct())).where(*waiting, is_found)
    ).scalar_one()


def count_by_day(
    connection: Connection, backfill_id: int, zone: str
) -> list[tuple[date | None, str | None, int]]:
    """Counts by day and `content`. A pruned article has no content, and the day that its listing gave."""
    own_day = dialect_of(connection).first_day(articles.c.dated_at, "day", zone)
    day = case((articles.c.id.is_(None), items.c.day), else_=own_day).label("day")
    pruned_key = case((articles.c.id.is_(None), items.c.key)).label("key")
    # DISTINCT, since two listed links may have turned out to be one article.
    rows = select(day, articles.c.content, articles.c.id, pruned_key).distinct().select_from(_WITH_ARTICLES)
    found = rows.where(items.c.backfill_id == backfill_id).subquery()
    counts = select(found.c.day, found.c.content, func.count()).group_by(found.c.day, found.c.content)
    return [(day and date.fromisoformat(day), content, n) for day, content, n in connection.execute(counts)]


def forget_unfetched(connection: Connection, backfill_id: int, limit: int) -> int:
    """Delete teasers that only this backfill wants, with their keys, so that a later one finds them anew."""
    lock_intake(connection)
    others = items.alias()
    wanted_elsewhere = exists().where(
        others.c.key == items.c.key,
        others.c.backfill_id.in_(select(backfills.c.id).where(backfills.c.state != State.CANCELLED)),
    )
    unfetched = (
        articles.c.origin == "backfill",
        articles.c.content == "teaser",
        articles.c.teaser_reason.is_(None),
    )
    statement = select(articles.c.id).select_from(_WITH_ARTICLES).where(items.c.backfill_id == backfill_id)
    ids = connection.scalars(statement.where(*unfetched, ~wanted_elsewhere).limit(limit)).all()
    keys = select(article_keys.c.key).where(article_keys.c.article_id.in_(ids))
    connection.execute(delete(items).where(items.c.backfill_id == backfill_id, items.c.key.in_(keys)))
    connection.execute(delete(article_keys).where(article_keys.c.article_id.in_(ids)))
    stored.remove(connection, ids)
    return len(ids)
