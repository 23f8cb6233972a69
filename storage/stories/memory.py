"""The state of story clustering: centroids, the inverted index of their terms, and fingerprints.

Each statement passes its rows as one JSON text, which is far cheaper than a parameter for each value.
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

from ringkas.stories.actors import Cast
from ringkas.stories.centroids import Centroid, day_of
from ringkas.stories.grouping import Grouping, Listing, first_key
from ringkas.stories.signatures import Terms
from ringkas.stories.templates import Blanks
from storage.database.bulk import among, numbers
from storage.database.connection import serialize
from storage.tables.articles import articles
from storage.tables.base import Json
from storage.tables.stories import story_keys, story_outlines
from storage.tables.watchlists import matches


def _reading(key: Column[int], value: Column[Any]) -> Select[str]:
    """Select the rows with the keys in `ids` as one string: key,value,key,value..."""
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
# SKIP LOCKED: a worker that has locked one of these rows may be waiting for our lock on the stories.
_FREE = (
    select(articles.c.id)
    .where(among(articles.c.id), ~exists().where(matches.c.story_id == articles.c.id))
    .with_for_update(key_share=True, skip_locked=True)
)


def lock(connection: Connection) -> None:
    """Let one worker cluster at a time, or two reports of a new event could each start a story."""
    serialize(connection, "stories")


def free_to_move(connection: Connection, article_ids: Collection[int]) -> Sequence[int]:
    """Of these one-article stories, those that no watchlist has announced."""
    return connection.scalars(_FREE, {"ids": list(article_ids)}).all() if article_ids else ()


def load_keys(connection: Connection, keys: Collection[int]) -> dict[int, Listing]:
    return _load(connection, _READ_KEYS, keys)


def load_centroids(connection: Connection, story_ids: Collection[int]) -> dict[int, Centroid]:
    found = _load(connection, _READ_CENTROIDS, story_ids)
    return {story_id: _centroid(*fields) for story_id, fields in found.items()}


def _centroid(
    terms: Terms, size: int, first: float, last: float, dated: bool, source: str, blanks: Any, cast: Any = ()
) -> Centroid:
    """Release 0.1.0 stored no cast."""
    return Centroid(terms, size, first, last, dated, source, Blanks(*blanks), Cast(*cast))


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
    """After pruning: delete the centroids of empty stories, and the index keys of the pruned period."""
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
