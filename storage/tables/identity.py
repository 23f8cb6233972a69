"""What tells this store from every other."""

from sqlalchemy import Column, Table, Text

from storage.tables.base import metadata

# One row, with a random UUID. Backups copy it, so it survives a move to another machine or database.
store_identity = Table("store_identity", metadata, Column("uuid", Text, primary_key=True))
