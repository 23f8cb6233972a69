"""Alembic's entry point. `storage.schema` passes the connection, already in a transaction."""

from alembic import context

from storage.database.schema import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"], version_table=VERSION_TABLE, transactional_ddl=True
)
context.run_migrations()
