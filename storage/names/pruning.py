"""Forgetting the names that no article has any more."""

from sqlalchemy import Connection, delete, except_, or_, select, union

from storage.database.bulk import among
from storage.database.connection import serialize
from storage.names.entities import ENTITY_ID
from storage.names.joining import lock_names
from storage.names.register import NAMES_IN_USE
from storage.tables.names import article_names, names, quotations, short_forms


def forget_unused(connection: Connection) -> None:
    """What a user merged or separated stays, in case the name returns."""
    serialize(connection, NAMES_IN_USE)
    lock_names(connection)
    used = union(
        select(article_names.c.name_id),
        select(quotations.c.name_id).where(quotations.c.name_id.is_not(None)),
        select(names.c.id).where(names.c.decided),
    ).subquery()
    in_use = select(ENTITY_ID).where(names.c.id.in_(select(used)))
    unused = list(connection.scalars(except_(select(ENTITY_ID), in_use)))
    gone = select(names.c.id).where(among(ENTITY_ID))
    ids = {"ids": unused}
    connection.execute(
        delete(short_forms).where(or_(*(one.in_(gone) for one in short_forms.primary_key))), ids
    )
    connection.execute(delete(names).where(among(ENTITY_ID)), ids)
