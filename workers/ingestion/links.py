"""One link that a person gave: to read, or to store because the feeds missed it."""

from dataclasses import replace

from scraper.articles import ExtractedArticle, fetch_article
from scraper.sources import Source
from workers.ingestion.sources import build_client, build_sources, source_at, source_from
from workers.settings.loading import load_settings
from workers.settings.root import Settings
from workers.settings.sources import SourceSettings


def fetch_link(url: str, settings: Settings | None = None) -> ExtractedArticle:
    settings = settings or load_settings()
    with build_client(settings) as client:
        return fetch_article(client, source_for_link(url, settings), url)


def source_for_link(url: str, settings: Settings) -> Source:
    """A link that the operator types is trusted like a feed, and read by its source's rules, if any."""
    own = source_from(SourceSettings(name="link", feeds=(url,)), settings)
    name, followed = source_at(own.feeds[0], build_sources(settings))
    return replace(followed, feeds=followed.feeds + own.feeds) if followed else replace(own, name=name)
