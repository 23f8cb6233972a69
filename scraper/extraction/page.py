"""One page of an article: its parsed HTML, the rules that apply to it, and its body."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import tzinfo
from urllib.parse import urlsplit

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

from ringkas.messages import Message
from scraper.extraction.clutter import check_depth, drop_teasers, outermost
from scraper.extraction.continuation import continuation
from scraper.extraction.generic import generic_body
from scraper.extraction.metadata import Metadata
from scraper.extraction.paragraphs import paragraphs_of
from scraper.extraction.prose import prose_length
from scraper.failures import FetchError, not_an_article
from scraper.http.client import Client
from scraper.parsing.selectors import Selectors
from scraper.publishers import Publisher, built_in
from scraper.sources import Source
from scraper.urls import bare_host, redacted, web_url

# Ten times the busiest real page. Parsing takes quadratic time on tags that are never closed.
MAX_TAGS = 50_000

_LEVELS = 3  # how far out of the body element stray end tags may have thrown the text
_COUNTER = re.compile(r"(\d{1,3}) ?(?:/|dari|of) ?(\d{1,3})")
_SUMMARY_LABEL = re.compile(r"^Ringkasan(?: Berita)? ?(?::|$) ?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class HtmlPage:
    url: str | None  # the URL it was fetched from, else its canonical URL
    zone: tzinfo
    metadata: Metadata
    publisher: Publisher | None
    selectors: Selectors
    counter: tuple[int, int] | None  # its own number and the last page's, as in "Halaman 1/4"


def fetch_page(client: Client, source: Source, url: str) -> HtmlPage:
    response = client.get(source, url)
    content_type = response.headers.get("content-type", "").lower() or "text/html"
    if not content_type.startswith("text/") and "html" not in content_type:
        raise not_an_article(
            url, Message("it is {content_type!r}", content_type=content_type.partition(";")[0][:50])
        )
    if not response.delimited and not re.search(rb"(?i)</(?:body|html)", response.body):
        raise FetchError("network", "{url} was cut off", url=redacted(url))
    return parse_page(response.body, response.url, source, content_type)


def parse_page(
    html: str | bytes, url: str | None, source: Source, content_type: str | None = None
) -> HtmlPage:
    if isinstance(html, bytes):
        _, html = html_to_unicode(content_type, html)
    if html.count("<") > MAX_TAGS:
        raise FetchError("too_large", "The page has more than {limit:,} tags", limit=MAX_TAGS)
    tree = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS, scripting=True)
    metadata = Metadata(tree)
    url = url or web_url(_canonical(tree) or metadata.meta.get("og:url", ""))
    host = bare_host(urlsplit(url or ""))
    publisher = source.publisher_of(host) or (None if url else _guess_publisher(tree))
    selectors = source.selectors.followed_by(publisher.selectors) if publisher else source.selectors
    counted = _COUNTER.search(metadata.first(selectors.page_count))
    counter = (int(counted[1]), int(counted[2])) if counted else None
    return HtmlPage(url, source.zone_of(host), metadata, publisher, selectors, counter)


def pop_summary(page: HtmlPage) -> str | None:
    """Remove the publisher's own summary from the page, so that it stays out of the body, and return it."""
    for selector in page.selectors.summary:
        if node := page.metadata.tree.css_first(selector):
            points = [_SUMMARY_LABEL.sub("", text) for text in paragraphs_of(node)]
            node.decompose()
            return " ".join(text + "." * text[-1].isalnum() for text in points if text) or None
    return None


def selected_body(page: HtmlPage, title: str) -> list[str] | None:
    """The paragraphs under the first body selector that finds any, and those that carry on after it.

    None if no selector matches.
    """
    tree, paragraphs = page.metadata.tree, None
    for selector in page.selectors.body:
        nodes = tree.css(selector)
        if nodes and not page.metadata.claims_article:
            # An index page may give the body's class to its list, or to each teaser.
            scope = tree.body if nodes[1:] and tree.body else nodes[0]
            check_depth(scope)
            drop_teasers(scope, in_article=False)
            nodes = tree.css(selector) if nodes[1:] else nodes
        if nodes:
            paragraphs = (
                _join_siblings(outermost(nodes), page)
                if nodes[1:]
                else paragraphs_of(nodes[0], page.selectors.remove)
            )
        if paragraphs:
            return paragraphs + continuation(nodes[-1], title, paragraphs, page.selectors.remove, _LEVELS)
    return paragraphs


def _join_siblings(nodes: list[LexborNode], page: HtmlPage) -> list[str]:
    """Join a body that advertisements split into siblings, leaving out widgets that share its class."""
    parts = [
        ((node.parent or node).mem_id, tuple(paragraphs_of(node, page.selectors.remove))) for node in nodes
    ]
    prose: Counter[int] = Counter()
    for parent, part in parts:
        prose[parent] += prose_length(part)
    home = max(prose, key=prose.__getitem__)
    return [
        text
        for parent, part in dict.fromkeys(parts)
        if parent == home and prose_length(part)
        for text in part
    ]


def fallback_body(page: HtmlPage, title: str) -> list[str]:
    return generic_body(page.metadata, page.selectors.remove, title)


def _canonical(tree: LexborHTMLParser) -> str | None:
    link = tree.css_first("link[rel=canonical]")
    return link.attrs.get("href") if link else None


def _guess_publisher(tree: LexborHTMLParser) -> Publisher | None:
    """The publisher of a saved page that names no address."""
    for publisher in (built_in()["antara"], built_in()["tribun"]):  # the others' selectors are too common
        if any(map(tree.css_first, publisher.selectors.body)):
            return publisher
    return None
