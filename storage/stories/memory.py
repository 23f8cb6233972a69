"""Reading and writing what grouping remembers.

Rows travel as one JSON text a statement, in either direction. That costs a fraction of what the drivers spend
on a parameter or a row at a time.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

from pydantic_core import from_json
from sqlalchemy import (
    Column,
    Connection,
    Select,
    Text,
    bindparam,
    cast,
    delete,
    exists,
    func,
    select,
    text,
)

from ringkas.stories.centroids import Centroid, day_of
from ringkas.stories.grouping import Grouping, Listing, first_key
from ringkas.stories.templates import Blanks
from storage.database.bulk import among, numbers
from storage.database.connection import serialize
from storage.tables.articles import articles
from storage.tables.base import Json
from storage.tables.stories import story_keys, story_outlines
from storage.tables.watchlists import matches


def _reading(key: Column[int], value: Column[Any]) -> Select[str]:
    """Gives the keys and their values in turn, between commas."""
    (wanted,) = numbers("ids").subquery().c
    pair = select(cast(key, Text) + "," + cast(value, Text)).where(key == wanted).correlate(wanted.table)
    return select(func.aggregate_strings(pair.scalar_subquery(), ",")).select_from(wanted.table)


def _replacing(table: str, key: str, value: str) -> str:
    return f"""
        INSERT INTO {table} ({key}, {value})
        SELECT CAST(given.key AS BIGINT), given.value FROM json_each(:{table}) AS given WHERE true
        ON CONFLICT ({key}) DO UPDATE SET {value} = excluded.{value}
    """


_READ_KEYS = _reading(story_keys.c.key, story_keys.c.listing)
_READ_CENTROIDS = _reading(story_outlines.c.story_id, story_outlines.c.outline)
# Each takes a JSON object under its table's name. SQLite needs a WHERE to tell ON CONFLICT from a join's ON.
_WRITES = {
    "story_keys": _replacing("story_keys", "key", "listing"),
    "fingerprints": _replacing("fingerprints", "article_id", "fingerprint"),
    "story_outlines": _replacing("story_outlines", "story_id", "outline"),
    "articles": """
        UPDATE articles SET story_id = CAST(CAST(given.value AS TEXT) AS BIGINT)
        FROM json_each(:articles) AS given WHERE articles.id = CAST(given.key AS BIGINT)
    """,
}
_WRITE = {table: text(sql).bindparams(bindparam(table, type_=Json)) for table, sql in _WRITES.items()}
_END = delete(story_outlines).where(among(story_outlines.c.story_id))
# A worker that holds one of these rows may be waiting for its turn at grouping, so never wait for it.
_FREE = (
    select(articles.c.id)
    .where(among(articles.c.id), ~exists().where(matches.c.story_id == articles.c.id))
    .with_for_update(key_share=True, skip_locked=True)
)


def lock(connection: Connection) -> None:
    """Two workers that each hold a report of one new event must not both begin its story."""
    serialize(connection, "stories")


def free_to_move(connection: Connection, article_ids: Collection[int]) -> Sequence[int]:
    """Of articles that are each a story alone, those whose story no watchlist has announced."""
    return connection.scalars(_FREE, {"ids": list(article_ids)}).all() if article_ids else ()


def load_keys(connection: Connection, keys: Collection[int]) -> dict[int, Listing]:
    return _load(connection, _READ_KEYS, keys)


def load_centroids(connection: Connection, story_ids: Collection[int]) -> dict[int, Centroid]:
    found = _load(connection, _READ_CENTROIDS, story_ids)
    for fields in found.values():
        fields[-1] = Blanks._make(fields[-1])
    return {story_id: Centroid._make(fields) for story_id, fields in found.items()}


def save(
    connection: Connection, grouping: Grouping, placed: Mapping[int, int], prints: Mapping[int, Sequence[int]]
) -> None:
    """`placed` and `prints` give each article's story and fingerprint."""
    centroids = {key: grouping.stories[key] for key in grouping.changed_stories if key in grouping.stories}
    keys = {key: grouping.keys[key] for key in grouping.changed_keys}
    given = {"story_keys": keys, "fingerprints": prints, "story_outlines": centroids, "articles": placed}
    for table, rows in given.items():
        if rows:
            connection.execute(_WRITE[table], {table: rows})
    if ended := grouping.changed_stories.difference(centroids):
        connection.execute(_END, {"ids": ended})


def forget(connection: Connection, before: datetime) -> None:
    """Once the articles before then are pruned: drop the stories left empty, and the keys of that time."""
    lock(connection)
    connection.execute(
        delete(story_outlines).where(~exists().where(articles.c.story_id == story_outlines.c.story_id))
    )
    oldest = connection.scalar(select(func.min(articles.c.dated_at)).where(articles.c.dated_at >= before))
    statement = delete(story_keys)
    connection.execute(statement.where(story_keys.c.key < first_key(day_of(oldest))) if oldest else statement)


def _load(connection: Connection, statement: Select[str], keys: Collection[int]) -> dict[int, Any]:
    listed = connection.scalar(statement, {"ids": list(keys)}) if keys else None
    found = from_json(f"[{listed or ''}]")
    return dict(zip(found[::2], found[1::2], strict=True))
