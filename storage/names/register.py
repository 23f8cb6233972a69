"""Gives the names found in articles their ids in the archive."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select, update

from ringkas.entities.entity import Entity, Kind
from ringkas.entities.keys import abbreviates, name_key, plain_key
from ringkas.text.stopwords import STOPWORDS
from storage.database.bulk import among_texts
from storage.database.connection import serialize
from storage.database.upsert import upsert
from storage.names.joining import lock_names
from storage.tables.names import names

NAMES_IN_USE = "names in use"  # a lock that keeps pruning from deleting a name whose id a writer has read
_LONGEST_KEY = 200  # the size of an indexed value is limited
_LONGEST_ACRONYM = 5
_GENERATIONS = {"jr", "sr", "junior", "senior", "ii", "iii"}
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


class Registered(NamedTuple):
    ids: dict[Identity, int]
    better: dict[Identity, str]  # spellings that beat the stored ones, for `respell`


def register(connection: Connection, spelled: Iterable[tuple[Identity, str]]) -> Registered:
    """Find each name's id, adding the new ones. Writers wait for each other only to add the same name."""
    best: dict[Identity, str] = {}
    for identity, name in spelled:
        if identity not in best or _is_better(name, best[identity], identity):
            best[identity] = name
    serialize(connection, NAMES_IN_USE, shared=True)
    known = _stored(connection, best)
    # All writers add in one order, so they cannot deadlock. A full name gets a lower id than its short form.
    if new := sorted(best.keys() - known.keys(), key=lambda identity: (-len(identity.key), identity)):
        rows = [{**identity._asdict(), "name": best[identity], "decided": False} for identity in new]
        upsert(connection, names, rows, key=Identity._fields)
        known |= _stored(connection, new)
    return Registered(
        {identity: known[identity][0] for identity in best},
        {identity: name for identity, name in best.items() if _is_better(name, known[identity][1], identity)},
    )


def respell(connection: Connection, better: Mapping[Identity, str]) -> None:
    """Store these spellings, except where another writer has stored a still better one meanwhile."""
    if not better:
        return
    lock_names(connection)
    known = _stored(connection, better)
    for identity, name in better.items():
        name_id, stored = known[identity]
        if _is_better(name, stored, identity):
            connection.execute(_RESPELL, {"name_id": name_id, "name": name})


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
            is_telling = is_part and " " in key and _only_adds_names(entity, key)
        else:
            is_telling = not is_part and key[0] == entity.key[0] and abbreviates(key, entity.key)
        if is_telling and len(key) < len(entity.key):
            yield Identity(key[:_LONGEST_KEY], entity.kind, ""), alias


def _only_adds_names(person: Entity, short_key: str) -> bool:
    """`Donald Trump Jr` is another person than `Donald Trump`, and `Ahmad Dhani Dalam Berita` is none."""
    added = set(person.key.split()) - set(short_key.split())
    return added.isdisjoint(_GENERATIONS) and added.isdisjoint(STOPWORDS) and "," not in person.name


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
