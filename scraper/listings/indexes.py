"""Read index pages: the HTML pages on which a portal lists its articles, by day or newest first."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, tzinfo
from urllib.parse import parse_qsl, urlsplit

from selectolax.lexbor import LexborNode

from scraper.extraction.page import HtmlPage, fetch_page
from scraper.extraction.paragraphs import drop, line_of, paragraphs_of
from scraper.extraction.validation import check_not_blocked
from scraper.failures import FetchError
from scraper.http.client import Client
from scraper.identity import is_article_url, is_front_page, key_of, keys_of, site_of
from scraper.listings.items import Item, Listing
from scraper.parsing.media import is_media_link
from scraper.parsing.text import MAX_TITLE, one_line
from scraper.parsing.times import day_in_url, find_time, plausible_times
from scraper.parsing.url_templates import fill_template, is_dated
from scraper.sources import Source
from scraper.urls import bare_host, redacted, web_url

MAX_PAGES = 1000  # of one day, or of an undated index
_MAX_CARD_DEPTH = 6
_MAX_CARD_CHARACTERS = 1000
_AFTER_MIDNIGHT = timedelta(minutes=30)
_HEADINGS = "h1, h2, h3, h4, h5"


def read_index(client: Client, source: Source, template: str, day: date, page: int = 1) -> Listing:
    """One page of an index. A page past the last one is empty, whether the portal says so or answers 404."""
    try:
        fetched = fetch_page(client, source, fill_template(template, day, page))
    except FetchError as error:
        if error.cause == "gone" and page > 1:
            return Listing()
        raise
    has_next = _links_to(fetched, fill_template(template, day, page + 1))  # before its menus are dropped
    listing = parse_index(fetched, source)
    if not listing.items and (body := fetched.metadata.tree.body):
        check_not_blocked(fetched, paragraphs_of(body))
    return replace(listing, has_next=has_next)


def read_latest(client: Client, source: Source, template: str) -> Listing:
    """The first page of an index, read as a feed would be."""
    pages = [read_index(client, source, template, day) for day in _latest_days(source, template)]
    items = {item.keys[0]: item for page in pages for item in page.items}
    if not items and not is_dated(template):
        raise FetchError("not_a_feed", "{url} links to no article", url=redacted(template))
    return Listing(tuple(items.values()))


def misses_days(source: Source, template: str, read_at: datetime | None) -> bool:
    """Whether `read_latest` no longer reads the day on which a dated index was last polled."""
    if not (read_at and template in source.indexes and is_dated(template)):
        return False
    return read_at.astimezone(_zone(source, template)).date() < _latest_days(source, template)[-1]


def _latest_days(source: Source, template: str) -> list[date]:
    """Newest first. Just after midnight, yesterday's page may have gained articles since the last poll."""
    now = datetime.now(_zone(source, template))
    days = {now.date(), (now - _AFTER_MIDNIGHT).date()} if is_dated(template) else {now.date()}
    return sorted(days, reverse=True)


def _zone(source: Source, template: str) -> tzinfo:
    return source.zone_of(bare_host(urlsplit(template)))


def _links_to(page: HtmlPage, url: str) -> bool:
    def address(link: str) -> object:
        parts = urlsplit(link)
        return parts.path.rstrip("/"), sorted(parse_qsl(parts.query))

    links = (web_url(node.attrs.get("href") or "", page.url or url) for node in page.metadata.tree.tags("a"))
    return address(url) in map(address, filter(None, links))


def parse_index(page: HtmlPage, source: Source) -> Listing:
    """The articles that the `links` selector finds, or else those whose URLs have the publisher's shape."""
    links: defaultdict[str, list[tuple[str, LexborNode]]] = defaultdict(list)
    for url, node in _article_links(page, source):
        links[key_of(url, page.publisher)].append((url, node))
    owners: defaultdict[int, set[str]] = defaultdict(set)
    for key, found in links.items():
        for _, node in found:
            for element in _surroundings(node):
                owners[element.mem_id].add(key)
    items = []
    for found in links.values():
        url, first = found[0]
        # An article's card is the largest element around its link that links to no other article.
        card = [first, *(one for one in _surroundings(first) if len(owners[one.mem_id]) == 1)][-1]
        published_at, day = _card_time(card, page.zone)
        items.append(
            Item(
                url=url,
                keys=keys_of(url, page.publisher),
                title=max((_link_title(node) for _, node in found), key=len)[:MAX_TITLE],
                teaser="",
                published_at=published_at,
                modified_at=None,
                section=page.publisher.section(urlsplit(url).path) if page.publisher else None,
                media=is_media_link(url),
                day=day or day_in_url(url),
            )
        )
    return Listing(tuple(items))


def _article_links(page: HtmlPage, source: Source) -> list[tuple[str, LexborNode]]:
    body, here = page.metadata.tree.body, page.url or ""
    if body is None:
        return []
    if not body.css_first("a[href]") and not body.text(strip=True):
        raise FetchError("not_a_feed", "{url} links to no article", url=redacted(here))

    def resolve(selector: str) -> list[tuple[str, LexborNode]]:
        anchors = [link for node in body.css(selector) for link in node.css("a[href]")]
        links = [(web_url(node.attrs.get("href") or "", here), node) for node in anchors]
        site = site_of(here, source)
        return [
            (url, node)
            for url, node in links
            if url
            and site_of(url, source) == site
            and not is_front_page(url)
            and key_of(url, page.publisher) != key_of(here, page.publisher)
        ]

    for selector in source.selectors.links:
        if links := resolve(selector):
            return links
    if not page.publisher:
        return []
    drop(body, ("script", "style", "nav", "aside"))
    for selector in (*page.publisher.selectors.links, "a[href]"):
        if links := [link for link in resolve(selector) if is_article_url(link[0], page.publisher)]:
            return links
    return []


def _surroundings(link: LexborNode) -> Iterator[LexborNode]:
    node: LexborNode | None = link
    for _ in range(_MAX_CARD_DEPTH):
        if node is None or node.tag == "body":
            return
        yield node
        node = node.parent


def _link_title(link: LexborNode) -> str:
    """A link may wrap a whole card, with its section and time."""
    if heading := link.css_first(_HEADINGS):
        return line_of(heading)
    return one_line(link.attrs.get("title") or "") or line_of(link)


def _card_time(card: LexborNode, zone: tzinfo) -> tuple[datetime | None, date | None]:
    """The time and day that a card states. A date in its headline or teaser is about something else."""
    if len(card.text(strip=True)) > _MAX_CARD_CHARACTERS:
        return None, None
    for node in card.css("time, span, small, [class*=date], [class*=time]"):
        for text in (node.attrs.get("datetime"), node.attrs.get("title"), line_of(node)):
            stated, has_clock = find_time(text or "", zone, alone=True)
            if time := plausible_times([stated], zone, datetime.now(UTC))[0]:
                return time if has_clock else None, time.astimezone(zone).date()
    return None, None
