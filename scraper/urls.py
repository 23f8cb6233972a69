"""Validate and normalize URLs."""

import re
from functools import lru_cache
from urllib.parse import SplitResult, quote, unquote, urljoin, urlsplit, urlunsplit

MAX_URL_LENGTH = 2000
DEFAULT_PORTS = {"http": 80, "https": 443}

_CACHED = 256  # one article's address is examined a dozen times in a row
_HOST = re.compile(r"[a-z0-9_.-]+|[0-9a-f:.]+")
_MIRROR_LABELS = re.compile(r"^(?:(?:www\d?|m|mobile|amp)\.)+(?=[^.]+\.)")
_DOT_SEGMENT = re.compile(r"(?<=/)(?:\.|%2[eE]){1,2}(?=/|$)")
_ALREADY_SAFE = "%/:?@!$&'()*+,;=[]~"


def web_url(link: str, base: str = "") -> str | None:
    """`link` as an absolute http(s) URL in ASCII, with no fragment or password. None if it is not one.

    The host is rebuilt from its parsed parts, so libcurl cannot read another host out of it than we did.
    """
    link = link.strip()
    return _normalized(link, base) if 0 < len(link) <= MAX_URL_LENGTH else None


@lru_cache(maxsize=_CACHED)
def _normalized(link: str, base: str) -> str | None:
    try:
        parts = urlsplit(link)
        if not parts.scheme:
            parts = urlsplit(urljoin(base, link))
        host = parts.hostname or ""
        host = host if host.isascii() else host.encode("idna").decode()
        if parts.scheme not in DEFAULT_PORTS or not _HOST.fullmatch(host):
            return None
        path, query = quote(_resolved(parts.path or "/"), _ALREADY_SAFE), quote(parts.query, _ALREADY_SAFE)
        url = urlunsplit((parts.scheme, _with_port(host, parts), path, query, ""))
    except ValueError:
        return None
    return url if len(url) <= MAX_URL_LENGTH else None


@lru_cache(maxsize=_CACHED)
def bare_host(parts: SplitResult) -> str:
    """The host and any unusual port, without the labels of a mirror (`www.`, `m.`, `amp.`)."""
    return _with_port(_MIRROR_LABELS.sub("", (parts.hostname or "").rstrip(".")), parts)


def redacted(url: str) -> str:
    """The URL without its query, which may hold a token. For messages and logs."""
    return url.partition("?")[0]


def _resolved(path: str) -> str:
    """Resolve `.` and `..` as libcurl will, so that robots.txt is checked against the path requested."""
    plain, count = _DOT_SEGMENT.subn(lambda dots: unquote(dots[0]), path)
    return urlsplit(urljoin("http://host", f"/.{plain}")).path if count else path


def _with_port(host: str, parts: SplitResult) -> str:
    host = f"[{host}]" if ":" in host else host
    port = parts.port if ":" in parts.netloc else None
    return host if port in (None, DEFAULT_PORTS.get(parts.scheme)) else f"{host}:{port}"
