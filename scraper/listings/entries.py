"""Split an RSS, RDF or Atom feed, or a sitemap, into entries with common field names."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from ringkas.messages import Message
from scraper.failures import FetchError
from scraper.parsing import loose_xml
from scraper.parsing.loose_xml import Element
from scraper.urls import redacted, web_url

MAX_ENTRIES = 50_000  # the most that the sitemap protocol allows

_ROOT = re.compile(r"<!--.*?(?:-->|\Z)|<(?:\w+:)?(rss|RDF|feed|urlset|sitemapindex)[\s/>]", re.DOTALL)
_WEB_PAGE = re.compile(r"<(?:!doctype )?html\b", re.IGNORECASE)
_BASE = re.compile(r"""xml:base=["']([^"'<>]+)""")
_ENTRY_OF = {"rss": "item", "rdf": "item", "feed": "entry", "urlset": "url", "sitemapindex": "sitemap"}
_IGNORED_ELEMENTS = ("media", "image", "video", "itunes", "source", "author")
_ESCAPED_AGAIN = re.compile(r"&(?:amp|#0*38|#x0*26);")

# For each field, the elements that give it, best first.
_FIELDS = {
    "link": ("loc", "origlink", "link"),
    "guid": ("guid", "id"),
    "title": ("title",),
    "teaser": ("description", "summary", "encoded", "content"),
    "published": ("pubdate", "published", "publication_date", "date", "issued"),
    "modified": ("updated", "lastmod", "modified"),
    "section": ("category", "subject"),
}
# The elements that stay elements: any with a prefix, and those named above.
_KNOWN = "|".join((r"(?<=:)[a-z_]+", "channel", *_IGNORED_ELEMENTS, *chain(*_FIELDS.values())))


@dataclass(frozen=True, slots=True)
class RawEntry:
    base: str
    link: str
    guid: str
    title: str
    teaser: str
    published: str
    modified: str
    section: str


def read_entries(
    data: bytes, url: str, max_bytes: int, content_type: str | None = None
) -> tuple[str, list[RawEntry]]:
    """The document's kind (the name of its root) and its entries."""
    if data.startswith(b"\x1f\x8b"):
        data = _unpacked(data, url, max_bytes)
    text = loose_xml.decode(data, content_type)
    root = next((found for found in _ROOT.finditer(text) if found[1]), None)
    if root is None:
        raise _not_a_feed(
            url, Message("a web page or other text") if text.strip() else Message("a blank page")
        )
    kind = root[1].lower()
    name = _ENTRY_OF[kind]
    repaired = loose_xml.repair(text[root.start() :], f"{kind}|{name}|{_KNOWN}", name)
    # Each entry is parsed alone, so that a fault in one cannot take the others with it.
    head, *pieces = re.split(rf"<(?:\w+:)?(?i:{name})(?=[\s>])", repaired)
    if not pieces and _WEB_PAGE.search(text, 0, root.start()):
        raise _not_a_feed(url, Message("a web page"))
    if len(pieces) > MAX_ENTRIES:
        raise FetchError(
            "too_large", "{url} lists more than {limit:,} entries", url=redacted(url), limit=MAX_ENTRIES
        )
    closing = re.compile(rf"</(?:\w+:)?(?i:{name}|{root[1]})\s*>|<{root[1]}[^<>]*/>")
    if not closing.search(pieces[-1] if pieces else head):
        # The tail is cut off. Half a link would be another article's address.
        del pieces[-1:]
        if not pieces:
            raise FetchError("not_a_feed", "{url} is cut off before its first entry ends", url=redacted(url))
    for stated in _BASE.findall(head):
        url = web_url(stated, url) or url
    prefix = root[0][1 : root.start(1) - root.start()].lower().rstrip(":") if kind != "rdf" else ""
    return kind, [_entry(loose_xml.parse(f"<entry{piece}"), url, prefix) for piece in pieces]


def _not_a_feed(url: str, what: str) -> FetchError:
    return FetchError(
        "not_a_feed", "{url} answered with {what}, not a feed or sitemap", url=redacted(url), what=what
    )


def _unpacked(data: bytes, url: str, max_bytes: int) -> bytes:
    try:
        unpacked = zlib.decompressobj(wbits=31).decompress(data, max_bytes + 1)
    except zlib.error as error:
        raise FetchError("not_a_feed", "{url} is a damaged gzip file", url=redacted(url)) from error
    if len(unpacked) > max_bytes:
        raise FetchError(
            "too_large",
            "{url} unpacks to more than {max_bytes:,} bytes",
            url=redacted(url),
            max_bytes=max_bytes,
        )
    return unpacked


def _entry(element: Element | None, base: str, prefix: str) -> RawEntry:
    """`prefix` is that of the document's own elements. Other namespaces only fill what is missing."""
    own: dict[str, str] = {}
    foreign: dict[str, str] = {}
    if element is not None:
        base = web_url(element.base or "", base) or base
        for name, value, is_foreign in _values(element, prefix):
            # FeedBurner's origLink is the article's address, and the item's own link is a redirect to it.
            (foreign if is_foreign and name != "origlink" else own).setdefault(name, value)
    fields = {
        field: next((values[name] for values in (own, foreign) for name in names if name in values), "")
        for field, names in _FIELDS.items()
    }
    for field in ("link", "guid"):
        fields[field] = _ESCAPED_AGAIN.sub("&", fields[field])
    return RawEntry(base, **fields)


def _values(parent: Element, own_prefix: str, in_foreign: bool = False) -> Iterator[tuple[str, str, bool]]:
    """Each element's name, value and whether it is foreign, at any depth: an unclosed tag nests the rest."""
    for child in parent:
        # A prefix that the root declared is unknown here, and so stays part of the name.
        namespace, _, qualified = str(child.tag).rpartition("}")
        prefix, _, name = qualified.lower().rpartition(":")
        prefix = prefix or child.prefix or ""
        if name in _IGNORED_ELEMENTS or prefix in _IGNORED_ELEMENTS:
            continue
        is_foreign = (
            in_foreign or prefix not in ("", own_prefix) or namespace != str(parent.tag).rpartition("}")[0]
        )
        if value := (child.text or "").strip() or _attribute_value(child):
            yield name, value, is_foreign
        yield from _values(child, own_prefix, is_foreign)


def _attribute_value(element: Element) -> str:
    """An Atom category's term, or a link's target if that is the entry as a web page."""
    is_page = element.get("rel", "alternate") == "alternate" and "html" in element.get("type", "html").lower()
    return element.get("term") or (element.get("href", "") if is_page else "")
