"""Whether a request is meant for this server, comes from its own pages, and carries the token."""

import base64
import hmac
import re
from collections.abc import Collection
from hashlib import sha256
from ipaddress import IPv4Address, IPv6Address, ip_address

from starlette.datastructures import Headers

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::\d{1,5})?", re.ASCII)


def is_loopback(host: str) -> bool:
    return host == "localhost" or bool((address := _address(host)) and address.is_loopback)


def is_our_host(header: str, names: Collection[str], *, any_address: bool) -> bool:
    """Whether the Host header is loopback, one of `names` or, with `any_address`, an IP address.

    This stops DNS rebinding, in which another site points its own domain name at this server.
    """
    if not (found := _HOST.fullmatch(header[:300].lower())):
        return False
    host = found[1] or found[2]
    return is_loopback(host) or host in names or (any_address and _address(host) is not None)


def is_from_another_site(method: str, headers: Headers) -> bool:
    """Whether another site's page made the request, other than by a link that the visitor followed.

    Browsers say so in Sec-Fetch-Site or Origin. Other programs send neither header, and pass.
    """
    if site := headers.get("sec-fetch-site"):
        follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
        return site not in {"same-origin", "none"} and not follows_link
    # Over plain HTTP, browsers send Sec-Fetch-Site only to loopback.
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2].lower() != headers.get("host", "").lower()


def carries_token(authorization: str, token: str) -> bool:
    """Whether the header has the token, as a bearer token or as the password of Basic authentication."""
    scheme, _, value = authorization.partition(" ")
    given = value.strip().encode()
    if scheme.lower() == "basic":
        try:
            given = base64.b64decode(given).partition(b":")[2]
        except ValueError:
            return False
    elif scheme.lower() != "bearer":
        return False
    # Hashing first makes both sides equally long, so that timing cannot reveal the token's length.
    return hmac.compare_digest(sha256(given).digest(), sha256(token.encode()).digest())


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
