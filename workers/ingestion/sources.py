"""From the settings to the scraper's sources and client, and to the feeds that are followed."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

from scraper.http.client import Client, FetchLimits
from scraper.http.proxy import Proxy
from scraper.identity import site_of
from scraper.publishers import publisher_at
from scraper.sources import Source, build_source
from scraper.urls import bare_host
from storage.database.connection import Database
from storage.ingestion import feeds
from storage.queue import jobs
from workers.backfill.gaps import refill_gaps
from workers.ingestion.routes import feeds_beside
from workers.settings.base import beside_settings
from workers.settings.root import Settings
from workers.settings.sources import SourceSettings


def build_sources(settings: Settings) -> dict[str, Source]:
    return {entry.name: source_from(entry, settings) for entry in settings.sources}


def source_from(entry: SourceSettings, settings: Settings) -> Source:
    publisher = entry.publisher
    if publisher and publisher.lower().endswith(".toml"):
        publisher = str(beside_settings(Path(publisher)))
    return build_source(
        entry.name,
        feeds=entry.feeds,
        sitemaps=entry.sitemaps,
        indexes=entry.indexes,
        regions=entry.regions,
        publisher=publisher,
        selectors=entry.selectors,
        user_agent=entry.user_agent or settings.fetch.user_agent,
        headers=entry.headers,
        delay_seconds=settings.fetch.delay_seconds if entry.delay_seconds is None else entry.delay_seconds,
        zone=entry.timezone,
    )


def source_at(url: str, sources: Mapping[str, Source]) -> tuple[str, Source | None]:
    """The followed source whose site a link is on, and a name for it even where there is none."""
    host = bare_host(urlsplit(url))
    for source in sources.values():
        if host in source.bare_hosts or (source.publisher and source.publisher.owns(host)):
            return source.name, source
    publisher = publisher_at(host)
    return publisher.name if publisher else host, None


def build_client(settings: Settings) -> Client:
    caps = settings.fetch.model_dump(include={"max_bytes", "max_redirects", "max_pages"}, exclude_none=True)
    # A request must time out well before its job's lease expires.
    seconds = min(settings.fetch.timeout_seconds, settings.lease_seconds / 2)
    return Client(FetchLimits(timeout_seconds=seconds, **caps), Proxy(settings.proxy, settings.no_proxy))


def follow_sources(database: Database, settings: Settings) -> None:
    """Make the stored feeds match the settings. Failed pages and gaps are tried again under new ones."""
    followed, sources = [], build_sources(settings)
    for entry in settings.sources:
        source = sources[entry.name]
        sites_by_url = {url: site_of(url, source) for url in source.polled}
        described = json.dumps(
            [repr(source.publisher), entry.model_dump(), settings.fetch.model_dump(), sites_by_url],
            sort_keys=True,
        )
        fingerprint = hashlib.sha256(described.encode()).hexdigest()
        standby = [url for url in source.sitemaps if feeds_beside(source, url)]
        followed.append(feeds.Followed(entry.name, fingerprint, sites_by_url, standby))
    with database.write() as connection:
        for name in feeds.follow(connection, followed):
            jobs.retry_failed(connection, source=name)
            refill_gaps(connection, sources[name])
