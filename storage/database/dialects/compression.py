"""Text that SQLite stores compressed. PostgreSQL compresses long values by itself.

Every SQLite connection has `compress` and `decompress` as SQL functions. Stored data depends on their format.
"""

import zlib

from sqlalchemy import Dialect, Text, TypeDecorator


def compress(text: str) -> bytes:
    return zlib.compress(text.encode())


def decompress(stored: bytes) -> str:
    return zlib.decompress(stored).decode()


class CompressedText(TypeDecorator[str]):
    """Text to Python. To work on it in SQL, call `decompress` there."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | bytes | None:
        return compress(value) if value is not None and dialect.name == "sqlite" else value

    def process_result_value(self, value: str | bytes | None, dialect: Dialect) -> str | None:
        return decompress(value) if isinstance(value, bytes) else value
