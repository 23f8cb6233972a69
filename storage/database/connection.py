"""Connections and transactions, the same for SQLite and PostgreSQL."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, exc, make_url

from ringkas.errors import InputError, RingkasError
from storage.database.dialects import DIALECTS, dialect_of

if TYPE_CHECKING:
    from filelock import BaseFileLock

_BUSY_SECONDS = 60
_ENGINE_OPTIONS: dict[str, Any] = {
    "json_serializer": lambda value: to_json(value).decode(),  # in a third of the standard library's time
    "json_deserializer": from_json,
    "hide_parameters": True,
}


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
        self.reader, self.writer = DIALECTS[self.url.get_backend_name()].engines(self.url, **_ENGINE_OPTIONS)
        self._one_thread = threading.Lock()

    def __str__(self) -> str:
        """The path or URL, without a password."""
        return str(self.path or self.url.set(drivername="postgresql", query={}))

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self.explaining_errors(), self.reader.connect() as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A write transaction. Keep it short: never fetch, analyse or send inside one."""
        with self.sole_writer(), self.explaining_errors(), self.writer.begin() as connection:
            yield connection

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        """On SQLite, keep other threads and processes from writing.

        SQLite's own lock ends before the checkpoint that follows a commit. Up to 3.51.2, a commit by another
        process during that checkpoint can corrupt the file (the "WAL-reset bug"). This lock covers both.
        """
        if not self.path:
            yield
            return
        with self._one_thread, ExitStack() as held:
            try:
                held.enter_context(self._write_lock.acquire(_BUSY_SECONDS, poll_interval=0.002))
            except OSError as error:  # also a timeout
                raise self._unusable(error) from error
            yield

    @cached_property
    def _write_lock(self) -> "BaseFileLock":
        from filelock import FileLock  # slow to import, and a search never writes

        return FileLock(f"{self.path}.write.lock")

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except exc.DBAPIError as error:
            if _is_our_fault(error):
                raise
            raise self._unusable(str(error.orig).strip().partition("\n")[0]) from error

    def _unusable(self, reason: object) -> StorageError:
        return StorageError("the database {database} cannot be used: {reason}", database=self, reason=reason)

    def refuse_as_target(self, path: Path) -> None:
        if self.path and str(path.resolve()) in {f"{self.path}{part}" for part in ("", "-wal", "-shm")}:
            raise InputError(f"{path} is the database itself; name another file")

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()


def sqlite_url(path: Path) -> str:
    """The URL of an SQLite file, with any `%` or `?` in its name escaped."""
    return URL.create("sqlite", database=str(path)).render_as_string()


def serialize(connection: Connection, name: str, *, shared: bool = False) -> None:
    """Wait until no other write transaction holds this name, and hold it until the commit.

    Transactions that hold it `shared` do not wait for each other.
    """
    dialect_of(connection).lock(connection, name, shared=shared)


def lock_intake(connection: Connection) -> None:
    """Required before adding feeds or article keys. Take it before any row lock, to avoid a deadlock."""
    serialize(connection, "intake")


def _is_our_fault(error: exc.DBAPIError) -> bool:
    """Whether the statement or its data caused the error, so that retrying cannot help."""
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
