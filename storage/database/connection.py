"""Connections and transactions, the same for SQLite and PostgreSQL."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, Engine, bindparam, create_engine, event, exc, func, make_url, select

from ringkas.errors import InputError, RingkasError

_PRAGMAS = ("busy_timeout = 60000", "foreign_keys = ON", "journal_size_limit = 67108864")
# A statement that fires triggers keeps a journal of its own, which would go to a temporary file.
_WRITER_PRAGMAS = (*_PRAGMAS, "journal_mode = WAL", "temp_store = MEMORY", "cache_size = -8000")
# Without these, a server that vanishes leaves a worker waiting for as long as TCP cares to.
_POSTGRESQL_TIMEOUTS = {"connect_timeout": 10, "keepalives_idle": 30, "tcp_user_timeout": 60_000}
_ENGINE_OPTIONS: dict[str, Any] = {
    "json_serializer": lambda value: to_json(value).decode(),  # in a third of the standard library's time
    "json_deserializer": from_json,
    "hide_parameters": True,
}
_LOCK = select(func.pg_advisory_xact_lock(bindparam("key")))


class StorageError(RingkasError):
    """The database cannot be used just now: it is down, full, locked or damaged."""


def now() -> datetime:
    return datetime.now(UTC)


class Database:
    """One for each process: connections do not survive a fork."""

    def __init__(self, url: str) -> None:
        self.url = _parse(url)
        self.path = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.reader = _sqlite_engine(self.url, "BEGIN", _PRAGMAS, pool_size=4, max_overflow=-1)
            # A deferred transaction that later writes fails at once, whatever the busy timeout.
            self.writer = _sqlite_engine(
                self.url, "BEGIN IMMEDIATE", _WRITER_PRAGMAS, pool_size=1, max_overflow=0
            )
            self._quick_reader = self.reader
        else:
            self.reader = self.writer = _postgresql_engine(self.url)
            self._quick_reader = self.reader.execution_options(isolation_level="AUTOCOMMIT")
        self._one_writer: AbstractContextManager[object] = threading.Lock() if self.path else nullcontext()

    def __str__(self) -> str:
        """Where it is, with no password."""
        return str(self.path or self.url.set(drivername="postgresql", query={}))

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self.explaining_errors(), self.reader.connect() as connection:
            _plan_by_index(connection, False)
            yield connection

    @contextmanager
    def quick_read(self) -> Iterator[Connection]:
        """For the reads that every turn repeats. On PostgreSQL they are outside any transaction.

        `read` ends in a rollback, at which psycopg forgets all prepared statements. That suits a search,
        whose best plan depends on its words, but it would have a worker plan each of its statements anew.
        """
        with self.explaining_errors(), self._quick_reader.connect() as connection:
            _plan_by_index(connection, True)
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction. Keep it short: never fetch, analyse or publish inside one."""
        with self._one_writer, self.explaining_errors(), self.writer.connect() as connection:
            _plan_by_index(connection, True)
            with connection.begin():
                yield connection

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except exc.DBAPIError as error:
            if _is_our_fault(error):
                raise
            reason = str(error.orig).strip().partition("\n")[0]
            raise StorageError(
                "the database {database} cannot be used: {reason}", database=self, reason=reason
            ) from error

    def refuse_as_target(self, path: Path) -> None:
        if self.path and str(path.resolve()) in {f"{self.path}{part}" for part in ("", "-wal", "-shm")}:
            raise InputError(f"{path} is the database itself; name another file")

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()


def sqlite_url(path: Path) -> str:
    """A `%` or `?` in a file's name means something else in a URL."""
    return URL.create("sqlite", database=str(path)).render_as_string()


def serialize(connection: Connection, name: str) -> None:
    """Wait for other write transactions that gave this name. SQLite has one writer anyway."""
    key, transaction = f"ringkas {name}", connection.get_transaction()
    if connection.dialect.name == "postgresql" and connection.info.get(key, key) is not transaction:
        connection.execute(_LOCK, {"key": zlib.crc32(key.encode())})
        connection.info[key] = connection.get_transaction()


def lock_intake(connection: Connection) -> None:
    """For whatever adds feeds or article keys. Take it before any row, or two of them can deadlock."""
    serialize(connection, "intake")


def _plan_by_index(connection: Connection, wanted: bool) -> None:
    """Keep PostgreSQL from plans that read a whole table, or allow them again.

    It would choose one for a short queue, and hold on to it when an import has made that queue long.
    """
    if connection.dialect.name == "postgresql" and connection.info.get("by index", False) != wanted:
        for setting in "enable_seqscan", "jit":  # a scan that cannot be avoided looks worth compiling
            connection.exec_driver_sql(f"SET {setting} = {'off' if wanted else 'DEFAULT'}")
        connection.commit()
        connection.info["by index"] = wanted


def _is_our_fault(error: exc.DBAPIError) -> bool:
    """Whether the statement or its rows are to blame, which waiting will not mend."""
    return (
        isinstance(error, exc.IntegrityError | exc.DataError)
        or (getattr(error.orig, "sqlstate", None) or "").startswith("54")  # PostgreSQL: a limit was exceeded
        or getattr(error.orig, "sqlite_errorname", None) == "SQLITE_ERROR"
    )


def _parse(text: str) -> URL:
    forms = "sqlite:///path/to/file.db or postgresql://user:password@host/name"
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise InputError(f"database_url is not a URL; write {forms}") from None
    if url.get_backend_name() in {"postgresql", "postgres"}:
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in {None, "", ":memory:"}:
        return url.set(drivername="sqlite", database=str(Path(url.database or "").expanduser().resolve()))
    raise InputError(f"database_url must name an SQLite file or a PostgreSQL database: {forms}")


def _sqlite_engine(url: URL, begin: str, pragmas: tuple[str, ...], **pool: int) -> Engine:
    engine = create_engine(url, **_ENGINE_OPTIONS, **pool)

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # the driver's own BEGIN comes too late
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}").close()

    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _postgresql_engine(url: URL) -> Engine:
    return create_engine(
        url,
        **_ENGINE_OPTIONS,
        pool_pre_ping=True,
        max_overflow=15,
        pool_timeout=None,
        connect_args={name: value for name, value in _POSTGRESQL_TIMEOUTS.items() if name not in url.query},
    )
