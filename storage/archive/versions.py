"""The earlier titles and texts of corrected articles."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, tzinfo

from sqlalchemy import Connection, bindparam, func, insert, or_, select

from ringkas.text.differences import Edit, changed_passages
from storage.database.bulk import among
from storage.database.connection import now
from storage.tables.articles import article_versions, articles, bodies
from storage.tables.base import Moment


@dataclass(frozen=True, slots=True)
class Version:
    title: str | None
    text: str
    replaced_at: datetime
    # What the next version changed: the edits of the title, and of each passage that differs.
    title_changes: tuple[Edit, ...]
    text_changes: tuple[tuple[Edit, ...], ...]


_ANALYSED = articles.c.analysed_at.is_not(None)
_KEEP = insert(article_versions).from_select(
    ["article_id", "title", "text", "analysed", "replaced_at"],
    select(articles.c.id, articles.c.title, bodies.c.text, _ANALYSED, bindparam("moment", type_=Moment))
    .join_from(articles, bodies)
    .where(among(articles.c.id), or_(articles.c.content == "full", _ANALYSED)),
)
_LAST_ANALYSED = (
    select(func.max(article_versions.c.id))
    .where(among(article_versions.c.article_id), article_versions.c.analysed)
    .group_by(article_versions.c.article_id)
)
_SAME_TEXT = (
    select(article_versions.c.article_id)
    .join(bodies, bodies.c.article_id == article_versions.c.article_id)
    .where(article_versions.c.id.in_(_LAST_ANALYSED), article_versions.c.text == bodies.c.text)
)


def keep(connection: Connection, ids: Collection[int]) -> None:
    """Copy the articles' present title and text. A teaser that nobody has been shown yet is not kept."""
    if ids:
        connection.execute(_KEEP, {"ids": list(ids), "moment": now()})


def with_analysed_text(connection: Connection, ids: Collection[int]) -> set[int]:
    """Of revised articles, those whose text is still the one that their results were made from."""
    return set(connection.scalars(_SAME_TEXT, {"ids": list(ids)})) if ids else set()


def load(
    connection: Connection, article_id: int, title: str | None, text: str, zone: tzinfo
) -> tuple[Version, ...]:
    """Newest first. `title` and `text` are the current ones."""
    statement = (
        select(article_versions).filter_by(article_id=article_id).order_by(article_versions.c.id.desc())
    )
    found = []
    for row in connection.execute(statement):
        title_changes = next(iter(changed_passages(row.title or "", title or "")), ())
        replaced_at = row.replaced_at.astimezone(zone)
        found.append(
            Version(row.title, row.text, replaced_at, title_changes, changed_passages(row.text, text))
        )
        title, text = row.title, row.text
    return tuple(found)
