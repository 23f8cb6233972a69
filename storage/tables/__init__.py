"""The schema, a module for each subject."""

import pkgutil
from importlib import import_module

from sqlalchemy import MetaData

from storage.tables.base import metadata


def whole_schema() -> MetaData:
    """Every table. Queries import only the modules that they need."""
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return metadata
