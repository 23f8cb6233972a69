"""What SQLite and PostgreSQL do differently: a class for each, with the same members.

Their full-text indexes are in `storage.search.fulltext`. No other query asks which database it runs on.
"""

from sqlalchemy import Connection
from sqlalchemy.sql.compiler import SQLCompiler

from storage.database.dialects.postgresql import PostgreSQL
from storage.database.dialects.sqlite import SQLite

Dialect = SQLite | PostgreSQL
DIALECTS: dict[str, Dialect] = {"sqlite": SQLite(), "postgresql": PostgreSQL()}


def dialect_of(connection: Connection | SQLCompiler) -> Dialect:
    return DIALECTS[connection.dialect.name]
