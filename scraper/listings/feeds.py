"""Read a feed or sitemap into items with usable links, identity keys and plausible times."""

import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import urlsplit

from ringkas.text.cleaning import clean
from ringkas.text.dates import parse_time
from scraper.http.client import Client, FetchLimits
from scraper.identity import derived_key, is_front_page, key_of, keys_of
from scraper.listings.entries import RawEntry, read_entries
from scraper.listings.indexes import read_latest
from scraper.listings.items import Item, Listing
from scraper.listings.sitemaps import Period, choose_sitemaps
from scraper.parsing.media import is_media_link
from scraper.parsing.text import plain_text
from scraper.parsing.times import day_in_url, plausible_times
from scraper.sources import Source
from scraper.urls import bare_host, web_url

MAX_TEASER = 2000
MAX_SECTION = 100

# A folder that ends in an article number, as in /read/5551234/ or /d-5551234/, but not in a date.
_NUMBERED_FOLDER = re.compile(r"/[^/]*?(?<!\d)(?!20\d\d[01]\d(?:[0-3]\d)?$)\d{5,}$")


def read_listing(
    client: Client,
    source: Source,
    url: str,
    etag: str | None = None,
    last_modified: str | None = None,
    period: Period | None = None,
) -> Listing:
    """Fetch a feed or sitemap, unless it is unchanged since the given validators.

    `url` may also be one of the source's indexes, which gives its latest articles. `period` makes a sitemap
    index give the children that cover those days rather than the latest ones.
    """
    if url in source.indexes:
        return read_latest(client, source, url)
    conditions = {"If-None-Match": etag, "If-Modified-Since": last_modified}
    response = client.get(source, url, {name: value for name, value in conditions.items() if value})
    if response.status == 304:
        return Listing(etag=etag, last_modified=last_modified, unchanged=True)
    headers = response.headers
    listing = parse_listing(
        response.body, url, source, client.limits.max_bytes, response.url, headers.get("content-type"), period
    )
    return replace(listing, etag=headers.get("etag"), last_modified=headers.get("last-modified"))


def parse_listing(
    data: bytes,
    url: str,
    source: Source,
    max_bytes: int = FetchLimits.max_bytes,
    base: str | None = None,
    content_type: str | None = None,
    period: Period | None = None,
) -> Listing:
    """The listing that `url` answered with. `base` is where that redirected to."""
    kind, entries = read_entries(data, base or url, max_bytes, content_type)
    if kind == "sitemapindex":
        return Listing(children=choose_sitemaps(entries, url, period))
    links = Counter(link for link, _ in {(entry.link, entry.guid) for entry in entries})
    usable = [(link, entry) for entry in entries if (link := _article_url(entry, links[entry.link] > 1))]
    return Listing(_items(usable, url, source, kind), unusable=len(entries) - len(usable))


def _article_url(entry: RawEntry, link_is_shared: bool) -> str | None:
    guid = entry.guid if entry.guid.startswith(("http", "/")) else ""
    for link in (guid, entry.link) if link_is_shared else (entry.link, guid):
        whole = f"//{link}" if link.startswith("www.") else link
        url = None if link.startswith("#") else web_url(whole, entry.base)
        if url and not is_front_page(url):
            return url
    return None


def _items(usable: list[tuple[str, RawEntry]], feed_url: str, source: Source, kind: str) -> tuple[Item, ...]:
    by_key: dict[str, tuple[str, RawEntry]] = {}
    for url, entry in usable:
        by_key.setdefault(key_of(url, source.publisher), (url, entry))
    entries = [entry for _, entry in by_key.values()]
    zone = source.zone_of(bare_host(urlsplit(feed_url)))
    now = datetime.now(UTC)
    published, modified = (
        plausible_times([parse_time(text, zone) if text else None for text in texts], zone, now)
        for texts in ([entry.published for entry in entries], [entry.modified for entry in entries])
    )
    guids = Counter(entry.guid for entry in entries)
    paths = Counter(key.partition("/")[2] for key in by_key)
    folders = Counter(key.rpartition("/")[0] for key in by_key)
    items = []
    for (key, (url, entry)), published_at, modified_at in zip(
        by_key.items(), published, modified, strict=True
    ):
        host, _, path = key.partition("/")
        publisher = source.publisher_of(host)
        title = plain_text(entry.title)
        keys = list(keys_of(url, source.publisher))
        # A publisher's own hosts are known. Elsewhere, a feed may change its host or slugs between polls.
        if not (publisher and publisher.owns(host)):
            if title and paths[path] == 1:
                keys.append(derived_key(feed_url, path, title))
            if published_at and guids[entry.guid] == 1 and _has_numbered_guid(entry):
                keys.append(derived_key(feed_url, entry.guid, entry.published))
            folder = key.rpartition("/")[0]
            if published_at and folders[folder] == 1 and _NUMBERED_FOLDER.search(folder):
                keys.append(derived_key(feed_url, folder, entry.published))
        section = plain_text(entry.section, MAX_SECTION) or (
            publisher and publisher.section(urlsplit(url).path)
        )
        published_at = published_at or (modified_at if kind == "feed" else None)
        items.append(
            Item(
                url=url,
                keys=tuple(keys),
                title=title,
                teaser=clean(plain_text(entry.teaser, MAX_TEASER)),
                published_at=published_at,
                modified_at=modified_at,
                section=section or None,
                media=is_media_link(url),
                day=published_at.astimezone(zone).date() if published_at else day_in_url(url),
            )
        )
    return tuple(items)


def _has_numbered_guid(entry: RawEntry) -> bool:
    """Whether the guid differs from the link and contains what looks like an article number."""
    numbered = re.search(r"\d{3}|[?&]p=\d", re.sub(r"^https?://[^/]*", "", entry.guid))
    return entry.guid != entry.link and bool(numbered)
