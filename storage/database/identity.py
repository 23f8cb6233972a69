"""The store's UUID, from which globally unique ids are derived."""

from uuid import UUID

from sqlalchemy import Connection, select

from storage.tables.identity import store_identity


def store_uuid(connection: Connection) -> UUID:
    return UUID(connection.execute(select(store_identity.c.uuid)).scalar_one())
