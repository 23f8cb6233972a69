"""What a feed, sitemap or index page lists."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True, slots=True)
class Item:
    url: str
    keys: tuple[str, ...]  # the URL's own key first
    title: str
    teaser: str
    published_at: datetime | None
    modified_at: datetime | None
    section: str | None
    media: bool
    day: date | None = None  # the local day of publication, which may be known where the time is not


@dataclass(frozen=True, slots=True)
class Listing:
    items: tuple[Item, ...] = ()
    children: tuple[str, ...] = ()  # the sitemaps to follow from a sitemap index
    etag: str | None = None
    last_modified: str | None = None
    unchanged: bool = False
    unusable: int = 0  # entries that link to no article
    has_next: bool = False  # an index page that links to the following one
