"""Joining names into one entity, and separating them: by what the archive shows, or as a user decides."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from sqlalchemy import Connection, bindparam, or_, select, update

from ringkas.errors import InputError
from ringkas.messages import Message
from storage.database.bulk import among
from storage.database.connection import serialize
from storage.database.upsert import upsert
from storage.names.entities import ENTITY_ID, Name, load_entity
from storage.tables.names import names, short_forms

_USUAL = 0.8  # a short form is joined to the full name that it stood for in this share of articles
_CONFIRMED = 3  # articles

_EVIDENCE = select(short_forms).where(among(short_forms.c.short_id))
_LINKS = select(*names.c["id", "parent_id", "decided"]).where(among(names.c.id))
_ROOTS = select(names.c.id, ENTITY_ID).where(among(names.c.id))
_TREE = select(*names.c["id", "parent_id"]).where(
    or_(names.c.id == bindparam("root"), names.c.root_id == bindparam("root"))
)
_MOVE = update(names).where(names.c.id == bindparam("name_id"))


def lock_names(connection: Connection) -> None:
    """Required before changing stored names or short forms. Add any new names first, to avoid a deadlock."""
    serialize(connection, "names")


def learn_short_forms(connection: Connection, seen: Mapping[tuple[int, int], int]) -> None:
    """Add to the number of articles for each (short, full) pair, and join or unjoin those names."""
    if not seen:
        return
    lock_names(connection)
    uses: dict[int, Counter[int]] = defaultdict(Counter)
    for row in connection.execute(_EVIDENCE, {"ids": [short for short, _ in seen]}):
        uses[row.short_id][row.full_id] = row.articles
    for (short, full), articles in seen.items():
        uses[short][full] += articles
    rows = [{"short_id": short, "full_id": full, "articles": uses[short][full]} for short, full in seen]
    upsert(connection, short_forms, rows, update=("articles",))
    links = connection.execute(_LINKS, {"ids": list(set(uses).union(*uses.values()))}).all()
    parents = {row.id: row.parent_id for row in links if not row.decided}
    for short in sorted(uses.keys() & parents.keys()):
        for name_id, parent_id in _joins(short, uses[short], parents):
            if parent_id != parents[name_id]:
                _attach(connection, name_id, parent_id)
                parents[name_id] = parent_id


def _joins(
    short: int, uses: Counter[int], parents: Mapping[int, int | None]
) -> Iterator[tuple[int, int | None]]:
    """The parent that a short form and its full names should have. `parents` has the names that may move.

    One article's stray word must not rename a known person, so an older short form stays the name that
    is shown until several articles confirm the full one.
    """
    ((usual, articles),) = uses.most_common(1)
    is_joined = articles >= _USUAL * uses.total()
    is_free = usual in parents and parents[usual] in (None, short)
    stays_shown = is_joined and is_free and short < usual and articles < _CONFIRMED
    for full in uses:
        if stays_shown and full == usual:
            if parents[short] in uses:
                yield short, None
            yield full, short
        elif parents.get(full) == short:
            yield full, None
    if not stays_shown:
        yield short, usual if is_joined else None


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
