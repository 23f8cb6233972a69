"""Which of a source's feeds, sitemaps and indexes list the same articles."""

from urllib.parse import urlsplit

from scraper.sources import Source
from scraper.urls import bare_host


def feeds_beside(source: Source, url: str) -> tuple[str, ...]:
    """The feeds of a sitemap's edition. Empty for anything that is not one of the source's sitemaps."""
    if url in source.feeds or url not in source.sitemaps:
        return ()
    edition = edition_of(source, url)
    return tuple(feed for feed in source.feeds if edition_of(source, feed) == edition)


def archives(source: Source, feed_url: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The sitemaps and the indexes that list what this feed does."""
    edition = edition_of(source, feed_url)
    wanted = {edition}
    # A site may serve its feed from a host of its own, such as feeds.kabar.example.
    if not edition[1] and all(edition_of(source, url) != edition for url in source.sitemaps + source.indexes):
        others = {edition_of(source, url) for url in source.sitemaps + source.indexes}
        fed = {edition_of(source, url) for url in source.feeds}
        wanted = {other for other in others - fed if not other[1]}
    return (
        tuple(url for url in source.sitemaps if edition_of(source, url) in wanted),
        tuple(url for url in source.indexes if edition_of(source, url) in wanted),
    )


def edition_of(source: Source, url: str) -> tuple[str, str | None]:
    """A publisher's domain and region. Any other host is an edition by itself."""
    host = bare_host(urlsplit(url))
    publisher = source.publisher_of(host)
    return (publisher.domain, publisher.region(host)) if publisher and publisher.owns(host) else (host, None)
