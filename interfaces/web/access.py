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
    """Another site can point a name of its own at this server (DNS rebinding), but it owns no address."""
    if not (found := _HOST.fullmatch(header[:300].lower())):
        return False
    host = found[1] or found[2]
    return is_loopback(host) or host in names or (any_address and _address(host) is not None)


def is_from_another_site(method: str, headers: Headers) -> bool:
    """All that another site may make a browser do here is follow a link. Programs send neither header."""
    if site := headers.get("sec-fetch-site"):
        follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
        return site not in {"same-origin", "none"} and not follows_link
    # Over plain HTTP, browsers send Sec-Fetch-Site only to loopback.
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2].lower() != headers.get("host", "").lower()


def carries_token(authorization: str, token: str) -> bool:
    """As a bearer token or, for browsers and feed readers, as the password of any user name."""
    scheme, _, value = authorization.partition(" ")
    given = value.strip().encode()
    if scheme.lower() == "basic":
        try:
            given = base64.b64decode(given).partition(b":")[2]
        except ValueError:
            return False
    elif scheme.lower() != "bearer":
        return False
    # Digests have one length, so the time taken does not even tell the token's.
    return hmac.compare_digest(sha256(given).digest(), sha256(token.encode()).digest())


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
