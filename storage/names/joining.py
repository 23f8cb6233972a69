"""Joining names into one entity, and separating them: by what the archive shows, or as a user decides."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, or_, select, update

from ringkas.errors import InputError
from ringkas.messages import Message
from storage.database.bulk import among
from storage.database.connection import serialize
from storage.database.upsert import upsert
from storage.names.entities import ENTITY_ID, Name, load_entity
from storage.tables.names import names, short_forms

_USUAL = 0.8  # a short form is joined to the full name that it stood for in this share of articles

_EVIDENCE = (
    select(short_forms, *names.c["parent_id", "decided"])
    .join_from(short_forms, names, names.c.id == short_forms.c.short_id)
    .where(among(short_forms.c.short_id))
)
_ROOTS = select(names.c.id, ENTITY_ID).where(among(names.c.id))
_TREE = select(*names.c["id", "parent_id"]).where(
    or_(names.c.id == bindparam("root"), names.c.root_id == bindparam("root"))
)
_MOVE = update(names).where(names.c.id == bindparam("name_id"))


def lock_names(connection: Connection) -> None:
    """Required before changing stored names or short forms. Add any new names first, to avoid a deadlock."""
    serialize(connection, "names")


def learn_short_forms(connection: Connection, seen: Mapping[tuple[int, int], int]) -> None:
    """Add to the number of articles for each (short, full) pair, and join or unjoin those short names."""
    if not seen:
        return
    lock_names(connection)
    uses: dict[int, Counter[int]] = defaultdict(Counter)
    parents, decided = {}, set()
    for row in connection.execute(_EVIDENCE, {"ids": [short for short, _ in seen]}):
        uses[row.short_id][row.full_id] = row.articles
        parents[row.short_id] = row.parent_id
        if row.decided:
            decided.add(row.short_id)
    for (short, full), articles in seen.items():
        uses[short][full] += articles
    rows = [{"short_id": short, "full_id": full, "articles": uses[short][full]} for short, full in seen]
    upsert(connection, short_forms, rows, update=("articles",))
    decided |= set(connection.scalars(_DECIDED, {"ids": list(uses.keys() - parents.keys())}))
    for short in sorted(uses.keys() - decided):
        ((full, articles),) = uses[short].most_common(1)
        parent = full if articles >= _USUAL * uses[short].total() else None
        if parent != parents.get(short):
            _attach(connection, short, parent)


_DECIDED = select(names.c.id).where(among(names.c.id), names.c.decided)


def merge_names(connection: Connection, name_id: int, into_id: int) -> Name:
    """Make a name, with those joined to it, part of another's entity. Returns that entity."""
    lock_names(connection)
    entity, into = load_entity(connection, name_id), load_entity(connection, into_id)
    if name_id == into_id:
        raise InputError(Message("a name cannot be merged with itself; choose another"))
    if entity.id == into.id:  # they are one already, so `into_id` becomes the name that is shown
        _decide(connection, into_id, None)
    _decide(connection, entity.id if entity.id != into_id else name_id, into_id)
    return load_entity(connection, into_id)


def separate_name(connection: Connection, name_id: int) -> Name:
    """Make a name, with those joined to it, an entity of its own. Returns that entity."""
    lock_names(connection)
    load_entity(connection, name_id)
    _decide(connection, name_id, None)
    return load_entity(connection, name_id)


def _decide(connection: Connection, name_id: int, parent_id: int | None) -> None:
    _attach(connection, name_id, parent_id)
    connection.execute(update(names).filter_by(id=name_id).values(decided=True))


def _attach(connection: Connection, name_id: int, parent_id: int | None) -> None:
    """Move a name and its descendants under a parent, unless that would make a cycle."""
    roots = dict(connection.execute(_ROOTS, {"ids": [name_id, parent_id or name_id]}).all())
    parents: dict[int, int | None] = dict(connection.execute(_TREE, {"root": roots[name_id]}).all())
    moved = {name_id}
    while children := {child for child, parent in parents.items() if parent in moved} - moved:
        moved |= children
    if parent_id in moved:
        return
    root = roots[parent_id] if parent_id else None
    connection.execute(_MOVE, {"name_id": name_id, "parent_id": parent_id, "root_id": root})
    if descendants := moved - {name_id}:
        connection.execute(update(names).where(names.c.id.in_(descendants)).values(root_id=root or name_id))
