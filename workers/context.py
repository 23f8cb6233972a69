"""What a process needs in order to work: settings, the database, and the web client."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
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
    from workers.engine.pool import Pool


@dataclass
class Context:
    settings: Settings
    database: Database
    stopping: threading.Event = field(default_factory=threading.Event)
    holding: set[str] = field(default_factory=set)  # leases that are being worked on
    abandoned: set[str] = field(default_factory=set)  # leases to release once a database outage is over
    analysed: int = 0  # by this process, for progress and totals
    pool: "Pool | None" = None  # child processes that analyse

    @classmethod
    def open(cls, settings: Settings | None = None) -> Self:
        settings = settings or load_settings()
        return cls(settings, open_database(settings.database_url))

    def stop(self) -> None:
        """Ask running tasks to stop, and abort their HTTP requests."""
        self.stopping.set()
        if "client" in vars(self):
            self.client.close()

    @contextmanager
    def analysing(self, articles: int, processes: int | None = None) -> Iterator[None]:
        """Have child processes analyse, if there are cores and articles enough or `processes` asks for it."""
        from workers.engine.pool import Pool, processes_for

        size = processes or processes_for(articles)
        if size == 1:
            yield
            return
        with closing(Pool(size)) as self.pool:
            yield
        self.pool = None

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
