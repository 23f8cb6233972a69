"""A whole article from its link, or from one saved page."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal
from urllib.parse import urlsplit

from ringkas.text.cleaning import clean
from ringkas.text.document import MAX_CHARACTERS
from scraper.client import Client
from scraper.extraction import paging
from scraper.extraction.page import Page, fallback_body, parse_page, selected_body, take_summary
from scraper.extraction.verdict import (
    check_body,
    check_not_a_notice,
    is_scrap,
    not_an_article,
    overlooked_body,
    speaks_of,
)
from scraper.failures import FetchError
from scraper.identity import is_front_page, key_from_page, key_of
from scraper.media import is_media_link, is_only_a_caption
from scraper.sources import Source
from scraper.urls import shown, web_url

# A shorter line, such as a subheading, may rightly stand on several pages.
MIN_REPEAT = 60

_NO_SOURCE = Source("")


@dataclass(frozen=True, slots=True)
class Article:
    url: str | None
    keys: tuple[str, ...]  # the identities that the page proves, its URL's first
    title: str
    text: str
    published_at: datetime | None
    exact_time: bool  # machine-readable, with an offset
    modified_at: datetime | None
    author: str | None
    section: str | None
    tags: tuple[str, ...]
    reference: str | None  # the publisher's own summary
    media: bool
    extractor: Literal["publisher", "generic"]
    whole: bool = True  # False only for a saved page that is one of several


def fetch_article(client: Client, source: Source, url: str, feed_title: str | None = None) -> Article:
    """The article with all its pages. If any page cannot be had, a FetchError."""
    page = _fetch_page(client, source, paging.first_page(web_url(url) or url))
    address = page.url or url
    if is_front_page(address):
        raise not_an_article(url, "it leads to the front page")
    later = paging.later_pages(page, address, 1)
    article, paragraphs = _read(page, feed_title)
    number = 1
    while later and not article.media:
        number += 1
        if max(later) > client.limits.max_pages:
            raise FetchError("too_large", f"{shown(url)} has more than {client.limits.max_pages} pages")
        link = later.pop(number, None) or paging.numbered_page(address, number)
        more, linked = _continuation(client, source, article, link, number)
        later |= linked
        seen = set(paragraphs)
        if not seen.issuperset(more):
            paragraphs += [text for text in more if len(text) < MIN_REPEAT or text not in seen]
    article = _with_text(article, page, paragraphs)
    if feed_title and not _is_the_one_listed(article, page, url, feed_title):
        raise not_an_article(url, "it leads to a page about something else")
    return article


def extract_article(html: str | bytes, url: str | None = None, source: Source | None = None) -> Article:
    """The article in one saved page. `whole` says whether that is all of it."""
    url = web_url(url) if url else None
    page = parse_page(html, url, source or _NO_SOURCE)
    if url and is_front_page(url):
        raise not_an_article(url, "it is the front page")
    counted = page.counter and page.counter[1] > 1
    whole = not (counted or (page.url and paging.later_pages(page, page.url, 1)))
    article, paragraphs = _read(page, None)
    # A canonical link may be the same on every page of a site. One that spells the headline is not.
    if not url and not _spells(page.url or "", article.title):
        article = replace(article, url=None, keys=())
    return _with_text(article if whole else replace(article, whole=False), page, paragraphs)


def _spells(url: str, title: str) -> bool:
    slug = max(urlsplit(url).path.split("/"), key=len)
    return len(re.findall(r"[-_.]", slug)) >= 2 and speaks_of(slug, title, 0.6)


def _fetch_page(client: Client, source: Source, url: str) -> Page:
    response = client.get(source, url)
    content_type = response.headers.get("content-type", "").lower() or "text/html"
    if not content_type.startswith("text/") and "html" not in content_type:
        raise not_an_article(url, f"it is {content_type.partition(';')[0][:50]!r}")
    if not response.delimited and not re.search(rb"(?i)</(?:body|html)", response.body):
        raise FetchError("network", f"{shown(url)} was cut off")
    return parse_page(response.body, response.url, source, content_type)


def _read(page: Page, feed_title: str | None) -> tuple[Article, list[str]]:
    """Everything but the text, and the paragraphs that it will be made of."""
    metadata, selectors, publisher = page.metadata, page.selectors, page.publisher
    title = metadata.title(selectors.title) or feed_title or ""
    published_at, exact_time = metadata.published(selectors.time, page.zone)
    keys: list[str | None] = []
    section = metadata.section(selectors.section)
    if page.url:
        keys.append(key_of(page.url, publisher))
        if publisher:
            keys.append(key_from_page(page.url, publisher, metadata.meta.get(publisher.id_meta or "", "")))
            section = section or publisher.section(urlsplit(page.url).path)
    author, tags = metadata.author(selectors.author), metadata.tags(selectors.tags)
    reference = take_summary(page)
    media = is_media_link(page.url) or metadata.meta.get("og:type", "").startswith("video")
    paragraphs = selected_body(page)
    extractor: Literal["publisher", "generic"] = "publisher"
    if not paragraphs:
        extractor, paragraphs = "generic", fallback_body(page)
        check_not_a_notice(page, paragraphs)
    elif is_scrap(paragraphs):
        check_not_a_notice(page, paragraphs)
        if not media and (found := overlooked_body(page, paragraphs, title)):
            extractor, paragraphs = "generic", found
    article = Article(
        url=page.url,
        keys=tuple(filter(None, keys)),
        title=title,
        text="",
        published_at=published_at,
        exact_time=exact_time,
        modified_at=metadata.modified(page.zone),
        author=author,
        section=section,
        tags=tags,
        reference=reference,
        media=media or is_only_a_caption(title, paragraphs),
        extractor=extractor,
    )
    return article, paragraphs


def _with_text(article: Article, page: Page, paragraphs: list[str]) -> Article:
    text = "\n\n".join(paragraphs)
    if len(text) > MAX_CHARACTERS:
        raise FetchError("too_large", f"The article has more than {MAX_CHARACTERS:,} characters")
    text = clean(text, article.title)
    if not article.media:
        check_body(page, text, selected=article.extractor == "publisher")
    return replace(article, text=text)


def _is_the_one_listed(article: Article, page: Page, url: str, feed_title: str) -> bool:
    """Headlines get edited, so only a page that gives cause for doubt is compared with the feed's."""
    if page.url != url and key_of(url, page.publisher) not in article.keys:
        # A withdrawn article may redirect to another one, and the two must not become one.
        series, _, number = key_of(url, page.publisher).rpartition("/")
        numbered = any(key.removeprefix(f"{series}/").isdecimal() for key in article.keys)
        if page.publisher and number.isdecimal() and numbered:
            return False  # a daily notice has nearly yesterday's headline, but never its id
        return speaks_of(feed_title, article.title, 0.5) or speaks_of(feed_title, article.text, 0.9)
    vouched = article.extractor == "publisher" or page.metadata.claims_article
    return vouched or speaks_of(feed_title, f"{article.title} {article.text}", 0.4)


def _continuation(
    client: Client, source: Source, article: Article, link: str, number: int
) -> tuple[list[str], dict[int, str]]:
    """A later page's paragraphs, and the pages after it."""
    try:
        page = _fetch_page(client, source, link)
        strayed = key_of(page.url or "", page.publisher) not in (*article.keys, key_of(link, page.publisher))
        if strayed or (page.counter and page.counter[0] < number):
            raise not_an_article(link, "another page came instead")
        later = paging.later_pages(page, article.url or link, number)
        take_summary(page)
        paragraphs = selected_body(page)
        if article.extractor == "generic" and is_scrap(paragraphs or ()):
            paragraphs = fallback_body(page) or paragraphs or None
        if not paragraphs or article.extractor == "generic":
            check_not_a_notice(page, paragraphs or fallback_body(page))
        if paragraphs is None:
            raise not_an_article(link, "it has no body")
    except FetchError as error:
        # The article is not gone just because one of its pages is.
        cause = "incomplete" if error.cause in ("gone", "not_an_article") else error.cause
        raise FetchError(cause, f"Page {number} is missing: {error}", error.retry_after) from error
    return paragraphs, later
