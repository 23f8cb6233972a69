"""Our own addresses."""

from collections.abc import Iterable
from urllib.parse import urlencode

RESPONDENT_PAGES = "/respond/"


def personal_link(key: str, server: str = "") -> str:
    """The address of a respondent's own pages. Without `server`, only its path."""
    return server.rstrip("/") + RESPONDENT_PAGES + key


def address(path: str, kept: Iterable[tuple[str, str]] = (), /, **changes: object) -> str:
    """A path with a query. A change replaces that parameter, or drops it if it is None."""
    pairs = [(name, value) for name, value in kept if value and name not in changes]
    pairs += [(name, str(value)) for name, value in changes.items() if value is not None]
    return f"{path}?{urlencode(pairs)}" if pairs else path
