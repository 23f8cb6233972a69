"""Reading and writing what grouping remembers."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, bindparam, select, update

from ringkas.stories.grouping import Member
from ringkas.stories.signatures import Signature
from storage.tables.articles import articles
from storage.tables.stories import story_keys, story_members
from storage.upsert import upsert


def holders(connection: Connection, keys: Collection[int]) -> dict[int, int]:
    rows = connection.execute(select(story_keys).where(story_keys.c.key.in_(keys)))
    return {row.key: row.article_id for row in rows}


def load(connection: Connection, ids: Collection[int]) -> dict[int, Member]:
    statement = select(articles.c["id", "story_id", "dated_at"], story_members).join_from(
        story_members, articles
    )
    rows = connection.execute(statement.where(story_members.c.article_id.in_(ids)))
    return {r.id: Member(r.id, r.story_id, r.wording_id, r.dated_at, Signature(*r.signature)) for r in rows}


def save(connection: Connection, members: Sequence[Member], keys: Mapping[int, int]) -> None:
    rows = [{"article_id": m.id, "signature": m.signature, "wording_id": m.wording_id} for m in members]
    upsert(connection, story_members, rows, update=("signature", "wording_id"))
    rows = [{"key": key, "article_id": holder, "uses": 1} for key, holder in keys.items()]
    upsert(connection, story_keys, rows, update=("article_id",))
    placing = update(articles).where(articles.c.id == bindparam("article_id"))
    connection.execute(placing, [{"article_id": m.id, "story_id": m.story_id} for m in members])
