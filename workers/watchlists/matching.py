"""Matches fresh articles against the watchlists."""

from collections.abc import Sequence

from sqlalchemy import Connection

from storage.results import Analysed
from workers.settings.root import Settings


def queue_alerts(connection: Connection, settings: Settings, results: Sequence[Analysed]) -> None:
    """Record the deliveries that these articles call for. They are indexed, and have their stories."""
