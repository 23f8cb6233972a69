"""Connections and transactions, the same for SQLite and PostgreSQL."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, exc, make_url

from ringkas.errors import InputError, RingkasError
from storage.database.dialects import DIALECTS, dialect_of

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
        self._one_writer: AbstractContextManager[object] = threading.Lock() if self.path else nullcontext()

    def __str__(self) -> str:
        """The path or URL, without a password."""
        return str(self.path or self.url.set(drivername="postgresql", query={}))

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """For queries. It commits, because a rollback makes psycopg drop its prepared statements."""
        with self.explaining_errors(), self.reader.connect() as connection:
            yield connection
            connection.commit()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A write transaction. Keep it short: never fetch, analyse or send inside one."""
        with self._one_writer, self.explaining_errors(), self.writer.begin() as connection:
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
    """The URL of an SQLite file, with any `%` or `?` in its name escaped."""
    return URL.create("sqlite", database=str(path)).render_as_string()


def serialize(connection: Connection, name: str) -> None:
    """Wait until no other write transaction holds this name, and hold it until the commit."""
    dialect_of(connection).lock(connection, name)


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
