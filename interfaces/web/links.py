"""Addresses: those of portals, which are not trusted, and our own."""

import re
from collections.abc import Iterable
from urllib.parse import urlencode

_WEB_LINK = re.compile(r"https?://[^/\s]", re.IGNORECASE)


def web_link(url: str | None) -> str | None:
    """The address if it is a web page's. A `javascript:` or `file:` one must never become a link."""
    return url if url and _WEB_LINK.match(url) else None


def address(path: str, kept: Iterable[tuple[str, str]] = (), /, **changes: object) -> str:
    """A path with a query. A change replaces that parameter, or drops it if it is None."""
    pairs = [(name, value) for name, value in kept if value and name not in changes]
    pairs += [(name, str(value)) for name, value in changes.items() if value is not None]
    return f"{path}?{urlencode(pairs)}" if pairs else path
