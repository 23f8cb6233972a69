"""The other pages of an article, as far as one of its pages shows them."""

import re
from urllib.parse import urlsplit, urlunsplit

from selectolax.lexbor import LexborHTMLParser

from scraper.identity import PAGE_PARAMETERS, key_of, page_parameter
from scraper.publishers import Publisher
from scraper.urls import web_url

_PAGE_IN_PATH = re.compile(r"(.+?)(?:/(?:page|halaman))?/(\d{1,2})/?")
_NEXT_PAGE = re.compile(r"\W*(?:(?:ke )?halaman (?:selanjutnya|berikutnya)|next page)", re.IGNORECASE)
_COUNTER = re.compile(r"(\d{1,3}) ?(?:/|dari|of) ?(\d{1,3})")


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


def read_counter(text: str) -> tuple[int, int] | None:
    """This page's number and the last one's, from text such as "Halaman 1/4"."""
    found = _COUNTER.search(text)
    return (int(found[1]), int(found[2])) if found else None


def linked_pages(
    tree: LexborHTMLParser, url: str, number: int, publisher: Publisher | None
) -> dict[int, str]:
    """The pages after `number` that are linked, as `?page=2` or `/2`. `url` is the article's first page."""
    following = number + 1
    marks = [f'[href*="{name}="]' for name in PAGE_PARAMETERS] + [
        f'[href$="/{following}{end}"]' for end in ("", "/")
    ]
    query = f"[href]:is({','.join(marks)})"  # Most elements then fail one test, not four.
    hrefs = dict.fromkeys(node.attrs.get("href") or "" for node in tree.css(query))
    key = key_of(url, publisher) if hrefs else ""
    pages = {}
    for link in filter(None, (web_url(href, url) for href in hrefs)):
        parts = urlsplit(link)
        if paging := page_parameter(parts):
            page, article = paging[1], link
        elif found := _PAGE_IN_PATH.fullmatch(parts.path):
            page, article = found[2], urlunsplit(parts._replace(path=found[1]))
        else:
            continue
        # The host is left out of it: a mirror links to the pages of the site that it mirrors.
        if page.isdigit() and int(page) > number and _path(key_of(article, publisher)) == _path(key):
            here = urlsplit(url)
            pages[int(page)] = urlunsplit(parts._replace(scheme=here.scheme, netloc=here.netloc))
    return pages


def labelled_page(tree: LexborHTMLParser, url: str, here: str) -> str | None:
    """Where a "next page" link leads, if that is the article's own URL with some other numbering added."""
    stem = re.escape(re.sub(r"(?:\.html?|/)$", "", url))
    for node in tree.css("a[href]"):
        link = _NEXT_PAGE.match(node.text(separator=" ", strip=True)) and web_url(
            node.attrs["href"] or "", here
        )
        if link and link != here and re.match(rf"{stem}\W.*\d", link):
            return link
    return None


def _path(key: str) -> str:
    return key.partition("/")[2]
