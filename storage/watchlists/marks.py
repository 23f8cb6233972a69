"""Articles that a person has marked irrelevant to a watchlist. The filter `relevant_to` leaves them out."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, delete, select, update

from ringkas.errors import NotFoundError
from storage.database.connection import now
from storage.database.upsert import upsert
from storage.tables.articles import articles
from storage.tables.watchlists import marks

_MARKS = select(*marks.c["id", "article_id", "marked_at"], *articles.c["title", "source", "dated_at"]).join(
    articles
)


@dataclass(frozen=True, slots=True)
class Mark:
    id: int
    article_id: int
    marked_at: datetime
    # Of the article:
    title: str | None
    source: str
    dated_at: datetime


def add_mark(connection: Connection, watchlist: str, article_id: int) -> Mark:
    """An article that is marked already keeps its mark."""
    if not connection.scalar(select(articles.c.id).filter_by(id=article_id).with_for_update()):
        raise NotFoundError("there is no analysed article {id}", id=article_id)
    row = {"watchlist": watchlist, "article_id": article_id, "marked_at": now()}
    upsert(connection, marks, [row], key=("watchlist", "article_id"))
    statement = _MARKS.where(marks.c.watchlist == watchlist, marks.c.article_id == article_id)
    return Mark(*connection.execute(statement).one())


def remove_mark(connection: Connection, watchlist: str, mark_id: int) -> None:
    """Ids are never reused, so repeating this cannot remove a later mark on the same article."""
    connection.execute(delete(marks).filter_by(watchlist=watchlist, id=mark_id))


def marks_of(connection: Connection, watchlist: str) -> list[Mark]:
    """The latest first."""
    statement = _MARKS.where(marks.c.watchlist == watchlist).order_by(marks.c.id.desc())
    return [Mark(*row) for row in connection.execute(statement)]


def move_marks(connection: Connection, duplicate_id: int, original_id: int) -> None:
    marked = select(marks.c.watchlist).filter_by(article_id=original_id).correlate(None)
    movable = update(marks).where(marks.c.article_id == duplicate_id, marks.c.watchlist.not_in(marked))
    connection.execute(movable.values(article_id=original_id))
