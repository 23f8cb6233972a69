"""Gives the names found in articles their ids in the archive."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select, update

from ringkas.entities.entity import Entity, Kind
from ringkas.entities.keys import abbreviates, name_key, plain_key
from storage.database.bulk import among_texts
from storage.database.upsert import upsert
from storage.names.joining import lock_names
from storage.tables.names import names

_LONGEST_KEY = 200  # the size of an indexed value is limited
_LONGEST_ACRONYM = 5
_BY_KEYS = select(*names.c["key", "kind", "region", "id", "name"]).where(among_texts(names.c.key, "keys"))
_RESPELL = update(names).where(names.c.id == bindparam("name_id"))


class Identity(NamedTuple):
    """What names must share to be the same. Two villages of one name differ in their region."""

    key: str
    kind: Kind
    region: str

    @classmethod
    def of(cls, entity: Entity) -> "Identity":
        return cls(entity.key[:_LONGEST_KEY], entity.kind, entity.region or "")


def register(connection: Connection, spelled: Iterable[tuple[Identity, str]]) -> dict[Identity, int]:
    """The id of each name. New ones are added, and known ones take a better spelling."""
    best: dict[Identity, str] = {}
    for identity, name in spelled:
        if identity not in best or _is_better(name, best[identity], identity):
            best[identity] = name
    lock_names(connection)
    known = _stored(connection, best)
    respelled = [
        {"name_id": name_id, "name": best[identity]}
        for identity, (name_id, name) in known.items()
        if identity in best and _is_better(best[identity], name, identity)
    ]
    if respelled:
        connection.execute(_RESPELL, respelled)
    if new := [identity for identity in best if identity not in known]:
        rows = [{**identity._asdict(), "name": best[identity], "decided": False} for identity in new]
        upsert(connection, names, rows, key=Identity._fields)
        known |= _stored(connection, new)
    return {identity: known[identity][0] for identity in best}


def short_names(entity: Entity) -> Iterator[tuple[Identity, str]]:
    """The entity's other spellings that could stand for it in any article.

    `Budi` or `Polda` could not, whereas `Sri Mulyani` and `Kemenhub` could.
    """
    if entity.kind == "place" or not entity.aliases or not _is_whole(entity):
        return
    for alias in entity.aliases:
        key = name_key(alias, entity.kind)
        is_part = set(key.split()) <= set(entity.key.split())
        if entity.kind == "person":
            is_telling = is_part and " " in key
        else:
            is_telling = not is_part and key[0] == entity.key[0] and abbreviates(key, entity.key)
        if is_telling and len(key) < len(entity.key):
            yield Identity(key[:_LONGEST_KEY], entity.kind, ""), alias


def _is_whole(entity: Entity) -> bool:
    """A name found only in a Title Case headline, or ending in lower case, may include a stray word."""
    in_body = any(one.sentence >= 0 and one.text == entity.name for one in entity.occurrences)
    return in_body and not entity.name.split()[-1].islower()


def _stored(connection: Connection, identities: Iterable[Identity]) -> dict[Identity, tuple[int, str]]:
    rows = connection.execute(_BY_KEYS, {"keys": list({identity.key for identity in identities})}).all()
    return {Identity(key, kind, region): (name_id, name) for key, kind, region, name_id, name in rows}


def _is_better(name: str, other: str, identity: Identity) -> bool:
    return name != other and _rank(name, identity) > _rank(other, identity)


@lru_cache(maxsize=50_000)
def _rank(spelling: str, identity: Identity) -> tuple[int, bool, int]:
    """The full name beats a part, and that an abbreviation. Then `Pertamina` beats `PT Pertamina`."""
    shared = set(plain_key(spelling, identity.kind).split()) & set(identity.key.split())
    is_well_cased = not spelling.islower() and (len(spelling) <= _LONGEST_ACRONYM or not spelling.isupper())
    return len(shared), is_well_cased, -len(spelling)
