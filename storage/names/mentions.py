"""The names and quotations of given articles."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, ScalarSelect, Table, select

from storage.database.bulk import among
from storage.names.entities import ENTITY_ID, Name, load_names
from storage.tables.names import article_names, names, quotations


def _of_name(column: ColumnElement[Any], table: Table) -> ScalarSelect[Any]:
    """A lookup for each row. Given a join, PostgreSQL may read all the names to merge them with a few."""
    return select(column).where(names.c.id == table.c.name_id).scalar_subquery()


_MENTIONS = (
    select(
        article_names,
        _of_name(names.c.key, article_names).label("key"),
        _of_name(ENTITY_ID, article_names).label("entity_id"),
    )
    .where(among(article_names.c.article_id))
    .order_by(article_names.c.about.desc(), article_names.c.mentions.desc(), "key", article_names.c.name_id)
)
_QUOTATIONS = (
    select(quotations, _of_name(ENTITY_ID, quotations).label("entity_id"))
    .where(among(quotations.c.article_id))
    .order_by(*quotations.primary_key)
)


@dataclass(frozen=True, slots=True, kw_only=True)
class ArticleEntity(Name):
    """An entity as one article names it."""

    about: bool
    mentions: int
    confidence: float
    forms: tuple[str, ...]  # its spellings in the article


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredQuote:
    text: str
    direct: bool
    speaker: str | None  # None where that is unsure
    speaker_id: int | None
    role: str | None


def pack_forms(forms: Collection[str], key: str) -> str | None:
    """Most names are written only one way, which need not be stored."""
    packed = "\n".join(forms)
    return None if packed == key.title() else packed


def unpack_forms(packed: str | None, key: str) -> list[str]:
    return (packed or key.title()).split("\n")


def entities_in(connection: Connection, ids: Collection[int]) -> dict[int, list[ArticleEntity]]:
    """By article id: first what it is about, then the most mentioned."""
    rows = connection.execute(_MENTIONS, {"ids": list(ids)}).all()
    entities = load_names(connection, {row.entity_id for row in rows})
    found: dict[int, dict[int, ArticleEntity]] = defaultdict(dict)
    for row in rows:
        entity = entities[row.entity_id]
        same = found[row.article_id].get(entity.id)  # under another of its names
        found[row.article_id][entity.id] = ArticleEntity(
            id=entity.id,
            name=entity.name,
            kind=entity.kind,
            region=entity.region,
            ambiguous=entity.ambiguous,
            about=same.about if same else row.about,
            mentions=row.mentions + (same.mentions if same else 0),
            confidence=same.confidence if same else row.confidence / 1000,
            forms=(*(same.forms if same else ()), *unpack_forms(row.forms, row.key)),
        )
    return {article_id: list(found[article_id].values()) for article_id in ids}


def quotations_in(connection: Connection, ids: Collection[int]) -> dict[int, list[StoredQuote]]:
    """By article id, in reading order."""
    rows = connection.execute(_QUOTATIONS, {"ids": list(ids)}).all()
    speakers = load_names(connection, {row.entity_id for row in rows if row.entity_id})
    found: dict[int, list[StoredQuote]] = {article_id: [] for article_id in ids}
    for row in rows:
        speaker = speakers[row.entity_id].name if row.entity_id else None
        found[row.article_id].append(
            StoredQuote(
                text=row.text, direct=row.direct, speaker=speaker, speaker_id=row.entity_id, role=row.role
            )
        )
    return found
