"""Looking up an entity: a person, organization or place, with all the names that are joined to it."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, and_, bindparam, func, or_, select

from ringkas.entities.entity import KINDS
from ringkas.entities.keys import name_key
from ringkas.entities.regions import region_names
from ringkas.errors import NotFoundError
from storage.database.bulk import among
from storage.tables.names import names

ENTITY_ID = func.coalesce(names.c.root_id, names.c.id)
LARGEST_NAME_ID = 2**31 - 1
_REFERENCE = re.compile(r"#(\d{1,9})\s*$")


@dataclass(frozen=True, slots=True, kw_only=True)
class Name:
    id: int
    name: str
    kind: str
    region: str | None  # a place's regency, as in 32.73, or else its province
    ambiguous: bool  # a person's one-word name, which may stand for different people in different articles

    @property
    def reference(self) -> str:
        """The value of the `entity` and `speaker` filters that means this name and none of its namesakes."""
        return f"{self.name} #{self.id}"

    @property
    def region_name(self) -> str | None:
        return region_label(self.region) if self.region else None


def region_label(code: str) -> str:
    """`Jawa Barat`, or `Kota Bandung, Jawa Barat`."""
    return ", ".join(filter(None, reversed(region_names(code))))


_MEMBERS = names.alias("members")
# A one-word name is settled by a user's decision, or by another name being joined to it.
AMBIGUOUS = and_(
    names.c.kind == "person",
    names.c.key.not_like("% %"),
    ~names.c.decided,
    ~select(_MEMBERS.c.id).where(_MEMBERS.c.root_id == names.c.id).exists(),
)
_NAMES = select(
    *names.c["id", "name", "kind"],
    func.nullif(names.c.region, "").label("region"),
    AMBIGUOUS.label("ambiguous"),
)
# Built once, because a page looks its names up for each of its searches.
_BY_IDS = _NAMES.where(among(names.c.id))
_OF_ENTITIES = _NAMES.where(
    or_(names.c.id.in_(bindparam("ids")), names.c.root_id.in_(bindparam("ids")))
).order_by(names.c.root_id.is_not(None), names.c.id)
_BY_ID_OR_KEY = select(names.c.id, ENTITY_ID, *names.c["key", "kind"]).where(
    or_(names.c.id.in_(bindparam("ids")), names.c.key.in_(bindparam("keys")))
)


def load_names(connection: Connection, ids: Collection[int]) -> dict[int, Name]:
    rows = connection.execute(_BY_IDS, {"ids": list(ids)}).mappings()
    return {row["id"]: Name(**row) for row in rows}


def load_entity(connection: Connection, name_id: int) -> Name:
    """The entity that this name belongs to. Raises NotFoundError."""
    root = select(ENTITY_ID).where(names.c.id == name_id)
    if not 0 < name_id <= LARGEST_NAME_ID or (found := connection.scalar(root)) is None:
        raise NotFoundError("there is no name {id}; `ringkas names` lists them", id=name_id)
    return load_names(connection, [found])[found]


def names_of(connection: Connection, entity_ids: Collection[int]) -> list[Name]:
    """All the names of these entities, the roots first."""
    rows = connection.execute(_OF_ENTITIES, {"ids": list(entity_ids)})
    return [Name(**row) for row in rows.mappings()]


def named(connection: Connection, *typed: str) -> dict[int, int]:
    """The ids of the names written so, each with its entity's id. With `#12` at the end, only that one."""
    ids = {int(found[1]) for one in typed if (found := _REFERENCE.search(one))}
    keys = {(name_key(one, kind), kind) for one in typed if not _REFERENCE.search(one) for kind in KINDS}
    rows = connection.execute(_BY_ID_OR_KEY, {"ids": list(ids), "keys": list({key for key, _ in keys})})
    return {
        name_id: entity_id for name_id, entity_id, key, kind in rows if name_id in ids or (key, kind) in keys
    }


def names_for(connection: Connection, *typed: str) -> list[Name]:
    """Every name of the entities that these typed names or references mean."""
    return names_of(connection, set(named(connection, *typed).values()))
