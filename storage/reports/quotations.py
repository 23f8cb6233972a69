"""What some speakers said in some articles."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, select

from storage.database.bulk import among
from storage.names.entities import ENTITY_ID
from storage.tables.names import names, quotations

_SAID = (
    select(ENTITY_ID, *quotations.c["article_id", "position", "direct", "role", "text"])
    .join_from(quotations, names, names.c.id == quotations.c.name_id)
    .where(among(quotations.c.article_id), among(ENTITY_ID, "speakers"))
    .order_by(*quotations.primary_key)
)


class Said(NamedTuple):
    article_id: int
    position: int
    direct: bool
    role: str | None
    text: str


def quotations_by(
    connection: Connection, speaker_ids: Collection[int], article_ids: Collection[int]
) -> dict[int, list[Said]]:
    found = defaultdict(list)
    for speaker_id, *said in connection.execute(
        _SAID, {"ids": list(article_ids), "speakers": list(speaker_ids)}
    ):
        found[speaker_id].append(Said(*said))
    return found
