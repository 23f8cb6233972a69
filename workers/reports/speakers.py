"""Who was quoted most, each with one telling statement."""

from dataclasses import replace

from sqlalchemy import Connection

from storage.filters import Filters
from storage.names.speakers import Speaker, Statement, who_was_quoted

MOST_SPEAKERS = 50
_CANDIDATES = 10
_READABLE = range(80, 360)  # characters


def top_speakers(connection: Connection, filters: Filters) -> list[Speaker]:
    """People known by one word only are left out, as no search tells them apart."""
    return [
        replace(one, statements=(max(one.statements, key=_stands_alone),))
        for one in who_was_quoted(connection, filters, limit=MOST_SPEAKERS, each=_CANDIDATES)
        if one.statements and not one.entity.ambiguous
    ]


def _stands_alone(statement: Statement) -> tuple[bool, bool]:
    return statement.direct, len(statement.text) in _READABLE and statement.text[0].isupper()
