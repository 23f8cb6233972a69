"""Writing articles. Keys, made from their URLs, ensure that each is stored once."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from storage.archive import versions
from storage.database.bulk import among, insert_many
from storage.database.connection import lock_intake, now
from storage.database.upsert import upsert
from storage.queue import jobs
from storage.tables.articles import article_keys, articles, bodies, reference_summaries
from storage.tone.labels import move_corrections
from storage.watchlists.marks import move_marks


@dataclass(frozen=True, slots=True, kw_only=True)
class Article:
    """An article without its results. The database sets `id` and the fields after it.

    A new article with no `published_at` may bring a guess at it, as `dated_at`.
    """

    source: str
    origin: str
    url: str | None
    title: str | None
    text: str
    content: str
    sentences: Sequence[str] | None = None
    listed_title: str | None = None
    teaser_reason: str | None = None
    extractor: str | None = None
    region: str | None = None
    dateline: str | None = None
    author: str | None = None
    section: str | None = None
    tags: Sequence[str] = ()
    label: str | None = None
    published_at: datetime | None = None
    modified_at: datetime | None = None
    fetched_at: datetime | None = None
    id: int = 0
    revision: int = 0
    stored_at: datetime | None = None
    dated_at: datetime | None = None
    analysed_at: datetime | None = None
    story_id: int | None = None


_BODY = ("text", "sentences")
_GIVEN = ("id", "revision", "stored_at", "dated_at", "analysed_at", "story_id")
_DETAILS = tuple(field.name for field in fields(Article) if field.name not in _BODY + _GIVEN)
_LOAD = (
    select(*articles.c[_DETAILS + _GIVEN], *bodies.c[_BODY])
    .join_from(articles, bodies)
    .where(among(articles.c.id))
)
_BY_KEYS = select(article_keys).where(article_keys.c.key.in_(bindparam("keys")))
_ADD = insert(articles).returning(articles.c.id, sort_by_parameter_order=True)
_SAVE = update(articles).where(articles.c.id == bindparam("article_id"))
_REVISE = _SAVE.values(revision=articles.c.revision + 1, analysed_at=None)
_DELETE = delete(articles).where(among(articles.c.id))


def load(connection: Connection, ids: Collection[int]) -> dict[int, Article]:
    rows = connection.execute(_LOAD, {"ids": list(ids)})
    names = tuple(rows.keys())
    return {row.id: Article(**dict(zip(names, row, strict=True))) for row in rows.all()}


def analysed_after(connection: Connection, after: int, limit: int) -> list[Article]:
    """The next analysed articles in order of id."""
    statement = select(articles.c.id).where(articles.c.id > after, articles.c.analysed_at.is_not(None))
    ids = connection.scalars(statement.order_by(articles.c.id).limit(limit)).all()
    return sorted(load(connection, ids).values(), key=lambda article: article.id)


def references_of(connection: Connection, ids: Collection[int]) -> dict[int, list[Mapping[str, Any]]]:
    """Each article's reference summaries, as rows."""
    found: dict[int, list[Mapping[str, Any]]] = {article_id: [] for article_id in ids}
    for row in connection.execute(
        select(reference_summaries).where(reference_summaries.c.article_id.in_(ids))
    ):
        found[row.article_id].append(row._asdict())
    return found


def find_by_keys(connection: Connection, keys: Collection[str]) -> dict[str, int | None]:
    """The article id of each known key, or None if it was pruned. Locks out other writers of keys."""
    lock_intake(connection)
    return dict(connection.execute(_BY_KEYS, {"keys": list(keys)}).all())


def publication_times(connection: Connection, keys: Collection[str]) -> dict[str, datetime]:
    """For those of the keys whose articles have one."""
    statement = select(article_keys.c.key, articles.c.published_at).join_from(article_keys, articles)
    rows = connection.execute(statement.where(article_keys.c.key.in_(keys)))
    return {key: time for key, time in rows if time}


def add_keys(connection: Connection, ids_by_key: Mapping[str, int]) -> None:
    rows = [{"key": key, "article_id": article_id} for key, article_id in ids_by_key.items()]
    upsert(connection, article_keys, rows, update=("article_id",))


def move_keys(connection: Connection, from_id: int, to_id: int | None) -> None:
    connection.execute(update(article_keys).filter_by(article_id=from_id).values(article_id=to_id))


def add(connection: Connection, new: Mapping[str, Article]) -> dict[str, int]:
    """Store articles under keys that `find_by_keys` did not find, and return their ids."""
    if not new:
        return {}
    moment = now()
    rows = [
        _details(article)
        | {"stored_at": moment, "dated_at": article.published_at or article.dated_at or moment, "revision": 0}
        for article in new.values()
    ]
    ids = dict(zip(new, connection.scalars(_ADD, rows).all(), strict=True))
    insert_many(connection, bodies, [_body(ids[key], article) for key, article in new.items()])
    add_keys(connection, ids)
    return ids


def save(connection: Connection, changes: Sequence[tuple[Article, Article]]) -> list[int]:
    """Write (before, after) pairs. Returns the ids whose title or text changed, which need analysing anew."""
    revised = {old.id: new for old, new in changes if (old.title, old.text) != (new.title, new.text)}
    # An article's whole text is no correction of its teaser.
    versions.keep(
        connection, [old.id for old, new in changes if old.id in revised and old.content == new.content]
    )
    if kept := [_change(old, new) for old, new in changes if old.id not in revised]:
        connection.execute(_SAVE, kept)
    if revised:
        connection.execute(_REVISE, [_change(old, new) for old, new in changes if old.id in revised])
        upsert(connection, bodies, [_body(*item) for item in revised.items()], update=_BODY)
    return list(revised)


def set_label(connection: Connection, article_id: int, label: str | None) -> None:
    connection.execute(_SAVE, {"article_id": article_id, "label": label})


def mark_as_news(connection: Connection, ids: Collection[int]) -> None:
    """Count these as having come from a feed. They need analysing again, which raises their alerts."""
    connection.execute(_REVISE, [{"article_id": one, "origin": "feed"} for one in ids])


def merge(connection: Connection, duplicate_id: int, original_id: int | None) -> None:
    """Delete a duplicate, and move its keys and labels to the original (None if that was pruned)."""
    move_keys(connection, duplicate_id, original_id)
    if label := connection.scalar(select(articles.c.label).filter_by(id=duplicate_id)):
        connection.execute(update(articles).filter_by(id=original_id, label=None).values(label=label))
    if original_id:
        move_corrections(connection, duplicate_id, original_id)
        move_marks(connection, duplicate_id, original_id)
    remove(connection, [duplicate_id])


def remove(connection: Connection, ids: Collection[int]) -> None:
    """Delete articles with their results and jobs. Their keys stay, as tombstones."""
    # Lock rows in the same order as the stages do, to avoid a deadlock.
    jobs.cancel(connection, [jobs.Kind.FETCH], ids)
    connection.execute(_DELETE, {"ids": list(ids)})
    jobs.cancel(connection, [jobs.Kind.ANALYSE], ids)


def _details(article: Article) -> dict[str, object]:
    return {name: getattr(article, name) for name in _DETAILS}


def _change(old: Article, new: Article) -> dict[str, object]:
    guessed = old.stored_at if old.published_at else old.dated_at
    row = _details(new) | {"article_id": old.id, "dated_at": new.published_at or guessed}
    del row["label"], row["origin"]  # these have functions of their own, which a stale copy must not undo
    return row


def _body(article_id: int, article: Article) -> dict[str, object]:
    return {"article_id": article_id, "text": article.text, "sentences": article.sentences}
