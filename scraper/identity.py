"""One key for every spelling of an article's URL, and never one key for two articles."""

import hashlib
import re
from datetime import datetime
from urllib.parse import SplitResult, parse_qsl, quote, unquote_to_bytes, urlencode, urlsplit

from ringkas.text.dates import WIB
from scraper.parsing.times import day_in_url
from scraper.publishers import Publisher, built_in, publisher_at
from scraper.sources import Source
from scraper.urls import bare_host, web_url

MAX_KEY_LENGTH = 400
PAGE_PARAMETERS = ("page", "halaman")

_TRACKING = re.compile(
    r"(?:(?:utm|mtm|hsa|gad)_\w+|(?:fb|g|d|ms|y|tw|tt)clid|[gw]braid|_ga|_gl|mc_[ce]id|igshi?d?|mibextid"
    r"|srsltid|ref_src|referr?er|tag_from|lgn_method|google_btn|jxrecoid|_?amp|amp_js_v|usqp|outputtype)="
    r"|(?:single|showall)=1?$|s=paging"
    r"|(?:ref|source|medium|campaign)=(?!\d+$)",  # with a number, these may be what tells articles apart
    re.IGNORECASE,
)
_FRONT_PATH = re.compile(r"(?:/(?:index|home|default)(?:\.\w+)?)?")
_SLASHES = re.compile("//+")
_SCRIPT_PATH = re.compile(r"^/?$|\.(?:php|aspx?|jsp|cgi)$")


def article_key(url: str, source_name: str | None = None) -> str:
    """An article's identity. The publisher is found by the source's name, else by the host."""
    return key_of(url, built_in().get((source_name or "").lower()))


def key_of(url: str, publisher: Publisher | None) -> str:
    """Like `article_key`, with the publisher given. It may be one that the operator defined."""
    parts = _split(url)
    if parts is None:
        return _bounded(quote(url.strip(), errors="replace"))
    host = bare_host(parts)
    publisher = publisher or publisher_at(host)
    path = _plain_path(parts.path)
    if publisher:
        if publisher.owns(host) and not publisher.region(host):
            host = publisher.domain
        if number := _id_in(path, publisher):
            return _bounded(f"{host}/{number}")
    return _bounded(host + path + _plain_query(parts))


def keys_of(url: str, publisher: Publisher | None) -> tuple[str, ...]:
    """The URL's key, then the key that it has without a publisher's rules.

    An article that was stored before its site had rules is known by the second.
    """
    key, parts = key_of(url, publisher), _split(url)
    plain = _bounded(bare_host(parts) + _plain_path(parts.path) + _plain_query(parts)) if parts else key
    return (key,) if plain == key else (key, plain)


def is_article_url(url: str, publisher: Publisher) -> bool:
    """Whether the path has an article's shape: it holds an id or, where the id is in the page, a date."""
    path = _plain_path(urlsplit(url).path)
    return bool(_id_in(path, publisher) or (publisher.id_meta and day_in_url(path)))


def key_from_page(url: str, publisher: Publisher, number: str) -> str | None:
    """The key that an article would have if its URL held the id that its page states."""
    parts = urlsplit(url)
    if not re.fullmatch(r"[1-9][0-9]{0,17}", number) or _id_in(_plain_path(parts.path), publisher):
        return None
    return f"{key_of(f'{parts.scheme}://{parts.netloc}', publisher)}/{number}"


def derived_key(*facts: str) -> str:
    """A key made from facts other than a URL. It starts with `#`, so it never equals a URL's key."""
    return "#" + hashlib.blake2b("\n".join(facts).encode(), digest_size=16).hexdigest()


def edition_key(key: str, published_at: datetime) -> str:
    """The key of one day's text at an address that has a new one each day."""
    return derived_key(key, published_at.astimezone(WIB).date().isoformat())


def is_front_page(url: str) -> bool:
    parts = urlsplit(url)
    return bool(_FRONT_PATH.fullmatch(parts.path.rstrip("/"))) and not _plain_query(parts)


def site_of(url: str, source: Source) -> str:
    """The unit of pacing: all hosts of a publisher are one site, and any other host is its own."""
    host = bare_host(urlsplit(url))
    for publisher in (source.publisher, publisher_at(host)):
        if publisher and publisher.owns(host):
            return publisher.domain
    return min(source.bare_hosts) if source.publisher and host in source.bare_hosts else host


def region_of(url: str, source_name: str | None = None) -> str | None:
    """The regional site that a URL is on, such as "jatim". None for a national one."""
    parts = _split(url)
    host = bare_host(parts) if parts else ""
    publisher = publisher_at(host) or built_in().get((source_name or "").lower())
    return publisher.region(host) if publisher else None


def page_parameter(parts: SplitResult) -> tuple[str, str] | None:
    """The query parameter that selects a page. None for `/index.php?page=12`, where it is an article id."""
    pairs = _parameters(parts)
    if len(pairs) == 1 and _SCRIPT_PATH.search(parts.path):
        return None
    paging = (pair for pair in pairs if pair[0] in PAGE_PARAMETERS and re.fullmatch(r"all|\d{0,2}", pair[1]))
    return next(paging, None)


def _split(url: str) -> SplitResult | None:
    # An imported link may come without its scheme.
    whole = web_url(url if "://" in url else f"http://{url.strip().removeprefix('//')}")
    return urlsplit(whole) if whole else None


def _plain_path(path: str) -> str:
    if "%" in path:
        segments = (quote(unquote_to_bytes(segment), "!$&'()*+,;=:@[]") for segment in path.split("/"))
        path = "/".join(segments)
    path = _SLASHES.sub("/", path).rstrip("/")
    return path[4:] if path.startswith("/amp/") else path.removesuffix("/amp") or path


def _parameters(parts: SplitResult) -> list[tuple[str, str]]:
    pairs = parse_qsl(parts.query, keep_blank_values=True, encoding="latin-1") if parts.query else []
    return [(name, value) for name, value in pairs if not _TRACKING.match(f"{name}={value}")]


def _plain_query(parts: SplitResult) -> str:
    if not parts.query:
        return ""
    pairs = sorted(set(_parameters(parts)) - {page_parameter(parts)})
    return f"?{urlencode(pairs, encoding='latin-1')}" if pairs else ""


def _id_in(path: str, publisher: Publisher) -> str | None:
    for pattern in publisher.id_paths:
        if found := pattern.fullmatch(path):
            return "/".join(filter(None, found.groups()))
    return None


def _bounded(key: str) -> str:
    if len(key) <= MAX_KEY_LENGTH:
        return key
    digest = derived_key(key)
    return key[: MAX_KEY_LENGTH - len(digest)] + digest
