"""Reading and writing what grouping remembers.

Rows travel as one JSON object a statement, which both databases take apart alike. That costs a fraction of
what the drivers spend on a parameter or a row at a time.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Executable, TextClause, bindparam, column, delete, exists, select, text

from ringkas.stories.grouping import Grouping, Listing
from ringkas.stories.outlines import Outline
from ringkas.stories.templates import Blanks
from storage.tables.articles import articles
from storage.tables.base import Json
from storage.tables.stories import story_outlines
from storage.tables.watchlists import matches


def _given(sql: str) -> TextClause:
    return text(sql).bindparams(bindparam("given", type_=Json))


def _reading(table: str, key: str, value: str) -> Executable:
    return _given(f"""
        SELECT stored.{key}, stored.{value} FROM json_each(:given) AS given CROSS JOIN {table} AS stored
        WHERE stored.{key} = CAST(given.key AS BIGINT)
    """).columns(column(key), column(value, Json))


def _writing(table: str, key: str, value: str) -> Executable:
    """Takes {article id: {key: value}}. SQLite needs a WHERE to tell ON CONFLICT from a join's ON."""
    return _given(f"""
        INSERT INTO {table} ({key}, article_id, {value})
        SELECT CAST(entry.key AS BIGINT), CAST(given.key AS BIGINT), entry.value
        FROM json_each(:given) AS given CROSS JOIN json_each(given.value) AS entry WHERE true
        ON CONFLICT ({key}) DO UPDATE SET article_id = excluded.article_id, {value} = excluded.{value}
    """)


_KEYS = "story_keys", "key", "listing"
_OUTLINES = "story_outlines", "story_id", "outline"
_READ_KEYS, _WRITE_KEYS = _reading(*_KEYS), _writing(*_KEYS)
_READ_OUTLINES, _WRITE_OUTLINES = _reading(*_OUTLINES), _writing(*_OUTLINES)
_WRITE_FINGERPRINTS = _given("""
    INSERT INTO fingerprints (article_id, fingerprint)
    SELECT CAST(given.key AS BIGINT), given.value FROM json_each(:given) AS given WHERE true
    ON CONFLICT (article_id) DO UPDATE SET fingerprint = excluded.fingerprint
""")
_PLACE = _given("""
    UPDATE articles SET story_id = CAST(CAST(given.value AS TEXT) AS BIGINT)
    FROM json_each(:given) AS given WHERE articles.id = CAST(given.key AS BIGINT)
""")


def present_stories(connection: Connection, article_ids: Collection[int]) -> dict[int, int | None]:
    if not article_ids:
        return {}
    statement = select(articles.c.id, articles.c.story_id).where(articles.c.id.in_(article_ids))
    return {row.id: row.story_id for row in connection.execute(statement)}


def free_to_move(connection: Connection, article_ids: Collection[int]) -> Sequence[int]:
    """Of articles that are each a story alone, those whose story no watchlist has announced."""
    if not article_ids:
        return ()
    announced = exists().where(matches.c.story_id == articles.c.id)
    statement = select(articles.c.id).where(articles.c.id.in_(article_ids), ~announced)
    # A worker that holds one of these rows may be waiting for its turn at grouping, so never wait for it.
    return connection.scalars(statement.with_for_update(key_share=True, skip_locked=True)).all()


def load_keys(connection: Connection, keys: Iterable[int]) -> dict[int, Listing]:
    return _load(connection, _READ_KEYS, keys)


def load_outlines(connection: Connection, story_ids: Iterable[int]) -> dict[int, Outline]:
    return {
        story_id: Outline._make([*fields, Blanks._make(blanks)])
        for story_id, (*fields, blanks) in _load(connection, _READ_OUTLINES, story_ids).items()
    }


def save(
    connection: Connection, grouping: Grouping, placed: Mapping[int, int], prints: Mapping[int, Sequence[int]]
) -> None:
    """`placed` and `prints` give each article's story and fingerprint."""
    connection.execute(_WRITE_KEYS, {"given": _by_article(grouping.changed_keys, grouping.keys)})
    connection.execute(_WRITE_OUTLINES, {"given": _by_article(grouping.changed_stories, grouping.stories)})
    if ended := grouping.changed_stories.keys() - grouping.stories.keys():
        connection.execute(delete(story_outlines).where(story_outlines.c.story_id.in_(ended)))
    connection.execute(_WRITE_FINGERPRINTS, {"given": prints})
    connection.execute(_PLACE, {"given": placed})


def _load(connection: Connection, statement: Executable, keys: Iterable[int]) -> dict[int, Any]:
    rows = connection.execute(statement, {"given": dict.fromkeys(keys, 0)}).all()
    return {row[0]: row[1] for row in rows}


def _by_article(changes: Mapping[int, int], values: Mapping[int, object]) -> dict[int, dict[int, object]]:
    nested: defaultdict[int, dict[int, object]] = defaultdict(dict)
    for key, article_id in changes.items():
        if key in values:
            nested[article_id][key] = values[key]
    return nested
