"""A reply that is a stored record with some fields added."""

from dataclasses import fields
from typing import Any


def fields_of(record: Any) -> dict[str, Any]:
    """Unlike `asdict`, it leaves the records inside as they are."""
    return {field.name: getattr(record, field.name) for field in fields(record)}
