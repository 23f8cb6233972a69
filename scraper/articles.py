"""Fetch an article with all its pages, or extract one from a saved page."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal
from urllib.parse import urlsplit

from ringkas.messages import Message
from ringkas.text.cleaning import clean_with_dateline
from ringkas.text.document import MAX_CHARACTERS
from scraper.extraction import paging
from scraper.extraction.generic import fuller_copy
from scraper.extraction.overlap import matches_headline, word_share
from scraper.extraction.page import (
    HtmlPage,
    fallback_body,
    fetch_page,
    parse_page,
    pop_summary,
    selected_body,
)
from scraper.extraction.prose import is_short
from scraper.extraction.validation import (
    check_body,
    check_later_page,
    check_not_a_notice,
    check_not_a_preview,
    check_related,
    missed_body,
)
from scraper.failures import FetchError, not_an_article
from scraper.http.client import Client
from scraper.identity import is_front_page, key_from_page, key_of
from scraper.parsing.media import is_media_link, is_only_a_caption
from scraper.parsing.times import CLOCK_SLACK, is_mislabelled_gmt
from scraper.sources import Source
from scraper.urls import redacted, web_url

# A paragraph this long that repeats on a later page is dropped. Shorter ones may be subheadings.
MIN_REPEAT = 60

_NO_SOURCE = Source("")


@dataclass(frozen=True, slots=True)
class ExtractedArticle:
    url: str | None
    keys: tuple[str, ...]  # identity keys; the one made from the URL comes first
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
    dateline: str | None = None  # the place that opened the text, before that was cleaned


def fetch_article(
    client: Client, source: Source, url: str, feed_title: str | None = None, teaser: str = ""
) -> ExtractedArticle:
    """Fetch the article with all its pages. Raises FetchError if any page fails, or is not that article."""
    page = fetch_page(client, source, paging.first_page(web_url(url) or url))
    address = page.url or url
    if is_front_page(address):
        raise not_an_article(url, Message("it leads to the front page"))
    # Reading the body removes the links to other pages, so find them first.
    later, all_pages = paging.later_pages(page, address, 1), paging.all_pages_link(page, address)
    article, paragraphs = _read(page, feed_title)
    if (later or all_pages) and not article.media:
        paragraphs = _with_later_pages(client, source, article, paragraphs, later, all_pages)
    article = _with_text(article, page, paragraphs, feed_title or _slug_words(url) or article.title, teaser)
    if feed_title and not _is_listed_article(article, page, url, feed_title):
        raise not_an_article(url, Message("it leads to a page about something else"))
    return article


def extract_article(
    html: str | bytes, url: str | None = None, source: Source | None = None
) -> ExtractedArticle:
    """The article in one saved page. `whole` says whether that is all of it."""
    url = web_url(url) if url else None
    page = parse_page(html, url, source or _NO_SOURCE)
    if url and is_front_page(url):
        raise not_an_article(url, Message("it is the front page"))
    counted = page.counter and page.counter[1] > 1
    whole = not (counted or (page.url and paging.later_pages(page, page.url, 1)))
    article, paragraphs = _read(page, None)
    # Some sites put one canonical link on every page, so trust it only if its slug matches the headline.
    slug = _slug_words(page.url or "")
    if not url and not (slug and matches_headline(slug, article.title, 0.6)):
        article = replace(article, url=None, keys=())
    return _with_text(replace(article, whole=whole), page, paragraphs, article.title)


def choose_published_time(
    feed_time: datetime | None, article: ExtractedArticle | None, now: datetime
) -> datetime | None:
    """The page's exact time, else the feed's, else any other on the page. Never later than `now`."""
    page_time = article.published_at if article else None
    trusted = article and article.exact_time and not is_mislabelled_gmt(page_time, feed_time)
    order = (page_time, feed_time) if trusted else (feed_time, page_time)
    return next((min(time, now) for time in order if time and time <= now + CLOCK_SLACK), None)


def _slug_words(url: str) -> str:
    """The headline as the URL spells it, or nothing if the URL has no slug."""
    words = re.split(r"[-_.]", max(urlsplit(url).path.split("/"), key=len))
    return " ".join(words) if len(words) > 2 else ""


def _read(page: HtmlPage, feed_title: str | None) -> tuple[ExtractedArticle, list[str]]:
    """The article with its text still empty, and the paragraphs of this page."""
    metadata, selectors, publisher = page.metadata, page.selectors, page.publisher
    title = metadata.title(selectors.title) or feed_title or ""
    published_at, exact_time = metadata.published(selectors.time, page.zone, title)
    keys: list[str | None] = []
    section = metadata.section(selectors.section)
    if page.url:
        keys.append(key_of(page.url, publisher))
        if publisher:
            keys.append(key_from_page(page.url, publisher, metadata.meta.get(publisher.id_meta or "", "")))
            section = section or publisher.section(urlsplit(page.url).path)
    author, tags = metadata.author(selectors.author, title), metadata.tags(selectors.tags)
    reference = pop_summary(page)
    media = is_media_link(page.url) or metadata.meta.get("og:type", "").startswith("video")
    paragraphs = selected_body(page, title)
    extractor: Literal["publisher", "generic"] = "publisher"
    if not paragraphs:
        extractor, paragraphs = "generic", fallback_body(page, title)
        check_not_a_notice(page, paragraphs)
    elif copy := fuller_copy(metadata, paragraphs):
        paragraphs = copy
    elif is_short(paragraphs):
        check_not_a_notice(page, paragraphs)
        if not media and (found := missed_body(page, paragraphs, title)):
            extractor, paragraphs = "generic", found
    article = ExtractedArticle(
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


def _with_text(
    article: ExtractedArticle, page: HtmlPage, paragraphs: list[str], headline: str, teaser: str = ""
) -> ExtractedArticle:
    text = "\n\n".join(paragraphs)
    if len(text) > MAX_CHARACTERS:
        raise FetchError("too_large", "The article has more than {limit:,} characters", limit=MAX_CHARACTERS)
    text, dateline = clean_with_dateline(text, article.title)
    if not article.media:
        if article.whole:
            check_not_a_preview(page, paragraphs, text, headline)
        check_body(page, text, selected=article.extractor == "publisher")
        if article.whole:  # a later page, saved alone, may be far from its headline
            check_related(page, text, headline, teaser, article.title)
    return replace(article, text=text, dateline=dateline or None)


def _is_listed_article(article: ExtractedArticle, page: HtmlPage, url: str, feed_title: str) -> bool:
    """Whether this is the feed's article. As headlines get edited, only doubtful pages are checked."""
    if page.url != url and key_of(url, page.publisher) not in article.keys:
        # A withdrawn article may redirect to another one, and the two must not become one.
        series, _, number = key_of(url, page.publisher).rpartition("/")
        numbered = any(key.removeprefix(f"{series}/").isdecimal() for key in article.keys)
        if page.publisher and number.isdecimal() and numbered:
            return False  # different ids mean different articles, however alike the headlines
        return matches_headline(feed_title, article.title, 0.5) or matches_headline(
            feed_title, article.text, 0.9
        )
    is_confirmed = article.extractor == "publisher" or page.metadata.claims_article
    return is_confirmed or matches_headline(feed_title, f"{article.title} {article.text}", 0.4)


def _with_later_pages(
    client: Client,
    source: Source,
    article: ExtractedArticle,
    paragraphs: list[str],
    later: dict[int, str],
    all_pages: str | None,
) -> list[str]:
    """Page one's paragraphs and the rest: in one request where the portal allows, else page by page."""
    url, number = article.url or "", 1
    if all_pages:
        whole, linked = _fetch_later_page(client, source, article, all_pages, 1)
        first, text = " ".join(paragraphs), " ".join(whole)
        # A portal that has dropped this view answers with page one again.
        if word_share(first, text) >= 0.9 and (len(text) > len(first) or not (later or linked)):
            return whole
    while later:
        number += 1
        if max(later) > (limit := client.limits.max_pages):
            raise FetchError("too_large", "{url} has more than {limit} pages", url=redacted(url), limit=limit)
        link = later.pop(number, None) or paging.numbered_page(url, number)
        more, linked = _fetch_later_page(client, source, article, link, number)
        later |= linked
        seen = set(paragraphs)
        if not seen.issuperset(more):
            paragraphs = paragraphs + [text for text in more if len(text) < MIN_REPEAT or text not in seen]
    return paragraphs


def _fetch_later_page(
    client: Client, source: Source, article: ExtractedArticle, link: str, number: int
) -> tuple[list[str], dict[int, str]]:
    """A later page's paragraphs, and the links to the pages after it."""
    try:
        page = fetch_page(client, source, link)
        is_other_article = key_of(page.url or "", page.publisher) not in (
            *article.keys,
            key_of(link, page.publisher),
        )
        if is_other_article or (page.counter and page.counter[0] < number):
            raise not_an_article(link, Message("another page came instead"))
        later = paging.later_pages(page, article.url or link, number)
        pop_summary(page)
        paragraphs = selected_body(page, article.title)
        if article.extractor == "generic" and is_short(paragraphs or ()):
            paragraphs = fallback_body(page, article.title) or paragraphs or None
        if not paragraphs or article.extractor == "generic":
            check_not_a_notice(page, paragraphs or fallback_body(page, article.title))
        if paragraphs is None:
            raise not_an_article(link, Message("it has no body"))
        check_later_page(page, paragraphs, article.title)
    except FetchError as error:
        # The article is not gone just because one of its pages is.
        cause = "incomplete" if error.cause in ("gone", "not_an_article") else error.cause
        raise FetchError(
            cause, Message("Page {number} is missing: {error}", number=number, error=error), error.retry_after
        ) from error
    return paragraphs, later
