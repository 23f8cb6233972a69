"""Opens a database at this release's schema: sets up an empty one, migrates an older, refuses a newer."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from ringkas.errors import RingkasError
from storage.database.connection import Database, serialize
from storage.database.snapshot import snapshot_sqlite

MIGRATIONS = Path(__file__).parents[1] / "migrations"
# Read from the file names, because importing Alembic would double the time of a quick command.
REVISIONS = sorted(file.name.partition("_")[0] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
VERSION_TABLE = "ringkas_version"


def open_database(url: str) -> Database:
    database = Database(url)
    with database.read() as connection:
        revision = _revision(connection, database)
    if revision != REVISIONS[-1]:
        if revision and not database.path:
            raise RingkasError(
                f"the database {database} is from an older release: "
                "stop the workers, back it up with pg_dump, and run `ringkas migrate`"
            )
        migrate(database)
    return database


def migrate(database: Database, target: str = REVISIONS[-1]) -> str | None:
    """Bring the schema to `target` in one transaction, and return the revision that it had."""
    return _migrate_sqlite(database, target) if database.path else _migrate_postgresql(database, target)


def describe_server(database: Database) -> str:
    with database.read() as connection:
        version = connection.dialect.server_version_info or ()
    name = "SQLite" if database.path else "PostgreSQL"
    return f"{name} {'.'.join(map(str, version))}, schema {REVISIONS[-1]}"


def _migrate_postgresql(database: Database, target: str) -> str | None:
    with database.write() as connection:
        serialize(connection, "migration")
        revision = _revision(connection, database)
        encoding = connection.scalar(text("SHOW server_encoding"))
        if not revision and encoding != "UTF8":
            raise RingkasError(
                f"the database {database} has the encoding {encoding}, and news needs UTF8; "
                "make one with `createdb --encoding UTF8 --template template0 NAME`"
            )
        _upgrade(connection, target)
    return revision


def _migrate_sqlite(database: Database, target: str) -> str | None:
    from filelock import FileLock

    with FileLock(f"{database.path}.migration.lock"), database.explaining_errors():
        with database.read() as connection:
            revision = _revision(connection, database)
        if revision == target:
            return revision
        if revision:
            snapshot_sqlite(database, Path(f"{database.path}.before-{target}"))
        with database.sole_writer(), database.writer.connect() as connection:
            driver = connection.connection.cursor()  # this pragma does nothing inside a transaction
            # Rebuilding a table with foreign keys on would delete the rows that cascade from it.
            driver.execute("PRAGMA foreign_keys = OFF")
            try:
                with connection.begin():
                    _upgrade(connection, target)
                    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                        raise RingkasError(
                            f"migrating {database} would break its references; it is unchanged"
                        )
            finally:
                driver.execute("PRAGMA foreign_keys = ON")
    return revision


def _revision(connection: Connection, database: Database) -> str | None:
    tables = inspect(connection).get_table_names()
    if VERSION_TABLE not in tables:
        if "articles" in tables:
            raise RingkasError(
                f"{database} holds another program's tables; give Ringkas a database of its own"
            )
        return None
    revision: str | None = connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if revision and revision not in REVISIONS:
        raise RingkasError(
            f"the database {database} is from a newer release (schema {revision}); upgrade Ringkas"
        )
    return revision


def _upgrade(connection: Connection, target: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, target)
