"""Scores stored summaries against stored references."""

from collections.abc import Sequence

from sqlalchemy import Connection

from storage.results import Analysed


def score_results(connection: Connection, results: Sequence[Analysed]) -> None:
    """Store the scores of summaries that were just saved."""
