"""Find the later pages of a multi-page article."""

import re
from urllib.parse import urlsplit, urlunsplit

from scraper.extraction.page import HtmlPage
from scraper.identity import PAGE_PARAMETERS, key_of, page_parameter
from scraper.urls import web_url

_PAGE_IN_PATH = re.compile(r"(.+?)(?:/(?:page|halaman))?/(\d{1,2})/?")
_NEXT_PAGE = re.compile(r"\W*(?:(?:ke )?halaman (?:selanjutnya|berikutnya)|next page)", re.IGNORECASE)
_COMMENTS = re.compile(r"#(?:comment|komentar)|/comment-page-|/(?:comments|komentar)(?:/\d\d?)?/?(?:$|\?)")
_QUERY_LINKS = ",".join(f'[href*="{name}="]' for name in PAGE_PARAMETERS)


def first_page(url: str) -> str:
    """The URL without any `?page=`."""
    parts = urlsplit(url)
    paging = page_parameter(parts)
    if paging is None:
        return url
    kept = (pair for pair in parts.query.split("&") if pair.partition("=")[0] != paging[0])
    return urlunsplit(parts._replace(query="&".join(kept)))


def numbered_page(url: str, number: int) -> str:
    return f"{url}{'&' if '?' in url else '?'}page={number}"


def later_pages(page: HtmlPage, url: str, number: int) -> dict[int, str]:
    """The pages after `number` that this one links to or counts. `url` is the article's."""
    url = first_page(url)
    last = page.counter[1] if page.counter else 0
    later = {counted: numbered_page(url, counted) for counted in range(number + 1, last + 1)}
    later |= _linked_pages(page, url, number)
    if not later and not page.publisher and (link := _labelled_page(page, url, number)):
        later[number + 1] = link
    return later


def all_pages_link(page: HtmlPage, url: str) -> str | None:
    """Where the whole article is on one page, if its publisher has such a view and this page links to it."""
    query = page.publisher and page.publisher.all_pages
    if not query:
        return None
    key = _path(key_of(url, page.publisher))
    for node in page.metadata.tree.css('a[href*="="]'):
        href = node.attrs.get("href") or ""
        link = web_url(href, url) if query in href else None
        if link and _path(key_of(link, page.publisher)) == key:
            return urlunsplit(urlsplit(url)._replace(query=query))
    return None


def _linked_pages(page: HtmlPage, url: str, number: int) -> dict[int, str]:
    """Links to the same article with `?page=2` or `/2`."""
    nodes = page.metadata.tree.css(f'{_QUERY_LINKS}, [href$="/{number + 1}"], [href$="/{number + 1}/"]')
    if not nodes:
        return {}
    hrefs = dict.fromkeys(node.attrs.get("href") or "" for node in nodes)
    here, path = urlsplit(url), _path(key_of(url, page.publisher))
    pages = {}
    for link in filter(None, (web_url(href, url) for href in hrefs if not _COMMENTS.search(href))):
        parts = urlsplit(link)
        if paging := page_parameter(parts):
            linked, article = paging[1], link
        elif found := _PAGE_IN_PATH.fullmatch(parts.path):
            linked, article = found[2], urlunsplit(parts._replace(path=found[1]))
        else:
            continue
        # Compare paths only, because a mirror links to the pages of the main site.
        if linked.isdigit() and int(linked) > number and _path(key_of(article, page.publisher)) == path:
            pages[int(linked)] = urlunsplit(parts._replace(scheme=here.scheme, netloc=here.netloc))
    return pages


def _labelled_page(page: HtmlPage, url: str, number: int) -> str | None:
    """The target of a link labelled "next page" or "2", if it is the article's URL plus a number."""
    here, following = page.url or url, str(number + 1)
    stem = re.sub(r"(?:\.html?|/)$", "", url)
    for node in page.metadata.tree.tags("a"):
        label = node.text(separator=" ", strip=True).strip()
        if label != following and not _NEXT_PAGE.match(label):
            continue
        href = node.attrs.get("href") or ""
        link = None if _COMMENTS.search(href) else web_url(href, here)
        if link and link != here and link.startswith(stem) and re.match(r"\W.*\d", link[len(stem) :]):
            return link
    return None


def _path(key: str) -> str:
    return key.partition("/")[2]
