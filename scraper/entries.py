"""The entries of an RSS, RDF or Atom feed or of a sitemap, as written, under one set of names."""

import re
import zlib
from dataclasses import dataclass

from scraper import loose_xml
from scraper.failures import FetchError
from scraper.loose_xml import Element, name_of
from scraper.urls import shown

_ROOTS = "rss|RDF|feed|urlset|sitemapindex"
_ENTRY_OF = {"rss": "item", "rdf": "item", "feed": "entry", "urlset": "url", "sitemapindex": "sitemap"}
_OTHER_THINGS = ("media", "image", "video", "itunes", "source", "author")
_NUMERIC_REFERENCE = re.compile(r"&#(?:0*38|x0*26);")

# For each field, the elements that give it, best first.
_FIELDS = {
    "link": ("origlink", "link", "loc"),
    "guid": ("guid", "id"),
    "title": ("title",),
    "teaser": ("description", "summary", "encoded", "content"),
    "published": ("pubdate", "published", "publication_date", "date", "issued"),
    "modified": ("updated", "lastmod", "modified"),
    "section": ("category", "subject"),
}


@dataclass(frozen=True, slots=True)
class Entry:
    base: str
    link: str
    guid: str
    title: str
    teaser: str
    published: str
    modified: str
    section: str


def read_entries(data: bytes, url: str, max_bytes: int) -> tuple[str, list[Entry]]:
    """The document's kind (the name of its root) and its entries."""
    text = loose_xml.decode(_unpacked(data, url, max_bytes) if data.startswith(b"\x1f\x8b") else data)
    root = loose_xml.parse(text, _ROOTS, url)
    kind = "" if root is None else name_of(root)
    if root is None or kind not in _ENTRY_OF:
        what = "a web page or other text" if text.strip() else "a blank page"
        raise FetchError("not_a_feed", f"{shown(url)} answered with {what}, not a feed or sitemap")
    name = _ENTRY_OF[kind]
    elements = list(root.iter(f"{{*}}{name}"))
    if not re.search(rf"</(?:\w+:)?{kind}\s*>", text[-10_000:], re.IGNORECASE):
        # The tail is cut off. Half a link would be another article's address.
        del elements[len(re.findall(rf"</(?:\w+:)?{name}\s*>", text)) :]
        if not elements and not re.search(r"<(?:rss|feed|urlset|sitemapindex)[^<>]*/>", text):
            raise FetchError("not_a_feed", f"{shown(url)} is cut off before its first entry ends")
    return kind, [_entry(element, url) for element in elements]


def _unpacked(data: bytes, url: str, max_bytes: int) -> bytes:
    try:
        unpacked = zlib.decompressobj(wbits=31).decompress(data, max_bytes + 1)
    except zlib.error as error:
        raise FetchError("not_a_feed", f"{shown(url)} is a damaged gzip file") from error
    if len(unpacked) > max_bytes:
        raise FetchError("too_large", f"{shown(url)} unpacks to more than {max_bytes:,} bytes")
    return unpacked


def _entry(element: Element, url: str) -> Entry:
    values: dict[str, str] = {}
    _collect(element, element.tag, values)
    fields = {field: next(filter(None, map(values.get, names)), "") for field, names in _FIELDS.items()}
    for field in ("link", "guid"):
        fields[field] = _NUMERIC_REFERENCE.sub("&", fields[field]).replace("&amp;", "&")
    return Entry(element.base or url, **fields)


def _collect(parent: Element, entry_tag: object, values: dict[str, str]) -> None:
    """Gather the first value under each name. An unclosed tag nests what follows it, even the next entry."""
    for child in parent:
        name = name_of(child)
        if child.tag == entry_tag or name in _OTHER_THINGS or child.prefix in _OTHER_THINGS:
            continue
        value = (child.text or "").strip()
        if not value and child.get("rel", "alternate") == "alternate":
            value = child.get("href") or child.get("term") or ""
        if value:
            values.setdefault(name, value)
        if len(child):
            _collect(child, entry_tag, values)
