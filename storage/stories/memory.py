"""Reading and writing what grouping remembers."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, bindparam, delete, select, update

from ringkas.stories.grouping import Grouping
from ringkas.stories.outlines import Outline
from ringkas.stories.templates import Blanks
from storage.tables.articles import articles
from storage.tables.stories import fingerprints, story_keys, story_outlines
from storage.upsert import upsert

_KEYS = select(story_keys.c.key, story_keys.c.story_ids).where(story_keys.c.key.in_(bindparam("ids")))
_OUTLINES = select(story_outlines.c.story_id, story_outlines.c.outline).where(
    story_outlines.c.story_id.in_(bindparam("ids"))
)
_PLACE = update(articles).where(articles.c.id == bindparam("article_id"))


def present_stories(connection: Connection, article_ids: Collection[int]) -> dict[int, int | None]:
    if not article_ids:
        return {}
    rows = connection.execute(
        select(articles.c.id, articles.c.story_id).where(articles.c.id.in_(article_ids))
    )
    return {row.id: row.story_id for row in rows}


def load_keys(connection: Connection, keys: Collection[int]) -> dict[int, list[int]]:
    rows = connection.execute(_KEYS, {"ids": list(keys)}).all()
    return {key: list(map(int, story_ids.split())) for key, story_ids in rows}


def load_outlines(connection: Connection, story_ids: Collection[int]) -> dict[int, Outline]:
    rows = connection.execute(_OUTLINES, {"ids": list(story_ids)}).all()
    return {story_id: Outline._make([*fields, Blanks._make(blanks)]) for story_id, (*fields, blanks) in rows}


def save(
    connection: Connection, grouping: Grouping, placed: Mapping[int, int], prints: Mapping[int, str]
) -> None:
    """`placed` and `prints` give each article's story and fingerprint."""
    keys = [
        {"key": key, "article_id": article_id, "story_ids": " ".join(map(str, grouping.keys[key]))}
        for key, article_id in grouping.changed_keys.items()
    ]
    outlines = [
        {"story_id": story_id, "article_id": article_id, "outline": grouping.stories[story_id]}
        for story_id, article_id in grouping.changed_stories.items()
        if story_id in grouping.stories
    ]
    upsert(connection, story_keys, keys, update=("article_id", "story_ids"))
    upsert(connection, story_outlines, outlines, update=("article_id", "outline"))
    if ended := grouping.changed_stories.keys() - grouping.stories.keys():
        connection.execute(delete(story_outlines).where(story_outlines.c.story_id.in_(ended)))
    rows = [{"article_id": article_id, "fingerprint": text} for article_id, text in prints.items()]
    upsert(connection, fingerprints, rows, update=("fingerprint",))
    connection.execute(
        _PLACE, [{"article_id": one, "story_id": story_id} for one, story_id in placed.items()]
    )
