"""Gives each analysed article its story."""

from collections.abc import Sequence

from sqlalchemy import Connection

from ringkas.stories.grouping import Member, keys_of, place
from ringkas.stories.signatures import sign
from storage.database import now, serialize
from storage.results import Analysed
from storage.stories import members


def assign_stories(connection: Connection, results: Sequence[Analysed]) -> None:
    """Set `story_id` for articles that were just analysed, for the first time or after a revision."""
    new = [
        Member(article.id, article.id, article.id, article.dated_at or now(), sign(result.analysis.document))
        for result in results
        for article in [result.article]
    ]
    serialize(connection, "stories")
    probes = [keys_of(member, (-1, 0, 1)) for member in new]
    holders = members.holders(connection, {key for keys in probes for key in keys})
    known = members.load(connection, set(holders.values()))
    written: dict[int, int] = {}
    for member, keys in zip(new, probes, strict=True):
        place(member, [known[holders[key]] for key in keys if holders.get(key) in known])
        known[member.id] = member
        own = dict.fromkeys(keys_of(member), member.id)
        written |= own
        holders |= own
    members.save(connection, new, written)
