"""Which of the addresses that portals and files give may be shown as links."""

import re
from urllib.parse import quote

_WEB_LINK = re.compile(r"https?://[^/\s]", re.IGNORECASE)


def web_link(url: str | None) -> str | None:
    """The address with nothing left in it that could end a link, or None unless it is a web page's."""
    return quote(url, safe="%/:?#=&;,+@~!$*[]") if url and _WEB_LINK.match(url) else None
