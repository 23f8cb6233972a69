"""Gives each analysed article its story."""

from collections.abc import Sequence

from sqlalchemy import Connection

from storage.results import Analysed


def assign_stories(connection: Connection, results: Sequence[Analysed]) -> None:
    """Set `story_id` for articles that were just analysed, for the first time or after a revision."""
