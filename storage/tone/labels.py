"""`articles.tone_label`: the copy of an article's correction that filters, lists and exports read."""

from sqlalchemy import Connection, bindparam, select, update

from storage.tables.articles import articles
from storage.tables.tone import tone_corrections

_IN_FORCE = (
    select(tone_corrections.c.tone)
    .filter_by(article_id=articles.c.id, subject_key="", undone_at=None)
    .order_by(tone_corrections.c.id.desc())
    .limit(1)
)
_REFRESH = (
    update(articles)
    .where(articles.c.id == bindparam("article_id"))
    .values(tone_label=_IN_FORCE.scalar_subquery())
)


def refresh_label(connection: Connection, article_id: int) -> None:
    connection.execute(_REFRESH, {"article_id": article_id})


def move_corrections(connection: Connection, duplicate_id: int, original_id: int) -> None:
    connection.execute(
        update(tone_corrections).filter_by(article_id=duplicate_id).values(article_id=original_id)
    )
    refresh_label(connection, original_id)
