"""What a process needs in order to work: settings, the database, and the web client."""

import threading
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Self

from storage.database.connection import Database
from storage.database.schema import open_database
from workers.settings.loading import load_settings
from workers.settings.root import Settings

if TYPE_CHECKING:
    from scraper.http.client import Client
    from scraper.sources import Source


@dataclass
class Context:
    settings: Settings
    database: Database
    stopping: threading.Event = field(default_factory=threading.Event)
    holding: set[str] = field(default_factory=set)  # leases that are being worked on
    abandoned: set[str] = field(default_factory=set)  # leases to release once a database outage is over
    analysed: int = 0  # by this process, for progress and totals

    @classmethod
    def open(cls, settings: Settings | None = None) -> Self:
        settings = settings or load_settings()
        return cls(settings, open_database(settings.database_url))

    def stop(self) -> None:
        """Ask running tasks to stop, and abort their HTTP requests."""
        self.stopping.set()
        if "client" in vars(self):
            self.client.close()

    @property
    def lease(self) -> timedelta:
        return timedelta(seconds=self.settings.lease_seconds)

    @cached_property
    def sources(self) -> dict[str, "Source"]:
        from workers.ingestion.sources import build_sources

        return build_sources(self.settings)

    @cached_property
    def client(self) -> "Client":
        from workers.ingestion.sources import build_client

        return build_client(self.settings)
