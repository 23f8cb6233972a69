"""Backups. A backup is always an SQLite file, and can be restored into SQLite or PostgreSQL."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table, func, insert, inspect, select, update

from ringkas.atomic import replacing
from ringkas.errors import InputError
from ringkas.messages import Message
from storage.database.connection import Database, StorageError, sqlite_url
from storage.database.dialects import dialect_of
from storage.database.schema import VERSION_TABLE, open_database
from storage.database.snapshot import seal, snapshot_sqlite
from storage.queue import runs
from storage.tables import whole_schema
from storage.tables.articles import articles
from storage.tables.work import jobs

_CHUNK = 1000


def back_up(database: Database, target: Path) -> int:
    """Save the store as it is at one moment, while the pipeline runs on. Returns how many articles it has."""
    database.refuse_as_target(target)
    if target.is_file() and target.stat().st_size:
        earlier = _articles_in(target)
        with database.read() as connection:
            if earlier and not _count(connection, articles):
                raise InputError(
                    f"{database} is empty, and {target} holds articles; did you mean to restore?"
                )
    if database.path:
        snapshot_sqlite(database, target)
    else:
        with replacing(target) as partial:
            with (
                closing(open_database(sqlite_url(partial))) as copy,
                database.read() as source,
                copy.write() as destination,
            ):
                _copy(source.execution_options(isolation_level="REPEATABLE READ"), destination)
            seal(partial)
    return _articles_in(target)


def _articles_in(file: Path) -> int:
    try:
        with closing(Database(sqlite_url(file))) as saved, saved.read() as connection:
            if inspect(connection).has_table(VERSION_TABLE):
                return _count(connection, articles)
        reason = "it has none of Ringkas's tables"
    except StorageError as error:
        reason = str(error).rpartition(": ")[2]
    raise InputError(f"{file} cannot be read as a Ringkas backup ({reason}), and is left as it is")


@contextmanager
def restoring(database: Database, backup: Path, advance: Callable[[int], None]) -> Iterator[Connection]:
    """Fill an empty store from a backup, or from an SQLite store of this or an earlier release.

    Yields the open transaction, so that the caller can rebuild the search index in it.
    """
    with _up_to_date(backup) as saved, saved.read() as source, database.write() as destination:
        if any(
            _count(destination, table) for table in _copied() if table.name in {"articles", "article_keys"}
        ):
            raise InputError(f"{database} already holds articles; restore into a new, empty database")
        _copy(source, destination, advance)
        destination.execute(update(jobs).values(holder=None, leased_until=None))
        # A scheduled backup contains its own unfinished run. Resuming it would overwrite a newer backup.
        for run in runs.unfinished(destination):
            if run.job != "batch":
                runs.end(
                    destination, run.id, "cancelled", Message("it was under way when the backup was taken")
                )
        yield destination


@contextmanager
def _up_to_date(backup: Path) -> Iterator[Database]:
    """A migrated copy, so that the backup itself is never changed."""
    if not backup.is_file():
        raise InputError(f"there is no file {backup}")
    _articles_in(backup)
    with TemporaryDirectory(prefix="ringkas-restore-") as folder:
        with closing(Database(sqlite_url(backup))) as original:
            snapshot_sqlite(original, Path(folder, "copy.db"))
        with closing(open_database(sqlite_url(Path(folder, "copy.db")))) as copy:
            yield copy


def _copied() -> list[Table]:
    return [table for table in whole_schema().sorted_tables if not table.info.get("derived")]


def _copy(source: Connection, destination: Connection, advance: Callable[[int], None] | None = None) -> None:
    for table in reversed(_copied()):  # a new store may have rows from its migrations or from a first poll
        destination.execute(table.delete())
    for table in _copied():
        rows = source.execute(select(table).order_by(*table.primary_key).execution_options(yield_per=_CHUNK))
        for chunk in rows.mappings().partitions():
            destination.execute(insert(table), [dict(row) for row in chunk])
            if advance:
                advance(len(chunk))
        if table.autoincrement_column is not None:
            # The counter may be above the highest id, if that row was pruned. Ids are never used twice.
            highest = source.scalar(select(func.max(table.autoincrement_column)))
            last = max(highest or 0, dialect_of(source).last_id(source, table) or 0)
            dialect_of(destination).set_last_id(destination, table, last)


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()
