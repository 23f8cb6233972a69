"""What all tables share: constraint names and column types."""

from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo
from typing import Any

from sqlalchemy import JSON, BigInteger, DateTime, Dialect, Integer, MetaData, Text, TypeDecorator

from ringkas.messages import deserialize, map_text, serialize

# Alembic can only alter a constraint that has a name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite numbers rows only through a column declared INTEGER, which is 64 bits there anyway.
Id = BigInteger().with_variant(Integer, "sqlite")
Json = JSON(none_as_null=True)


class Moment(TypeDecorator[datetime]):
    """An aware time, kept in UTC because SQLite would drop any other offset."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        if value.tzinfo is None:
            raise ValueError(f"{value} has no time zone")
        return value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


def in_zone(row: Mapping[Any, Any], zone: tzinfo) -> dict[str, Any]:
    """The row with its times converted to this zone."""
    return {
        name: value.astimezone(zone) if isinstance(value, datetime) else value for name, value in row.items()
    }


class MessageText(TypeDecorator[str]):
    """A `Message`, stored with its code and parameters so that it can be translated later, or plain text."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        # It may quote a portal, at any length. PostgreSQL refuses NUL.
        return value and serialize(map_text(lambda text: text.replace("\0", "")[:1000], value))

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and deserialize(value)
