"""An office's HTTP proxy, and the hosts that are reached without it."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit


@dataclass(frozen=True, slots=True)
class Proxy:
    url: str | None = field(default=None, repr=False)  # it may hold a password
    exempt: tuple[str, ...] = ()  # host names, each with its subdomains

    def for_url(self, url: str) -> str:
        """The value for libcurl's PROXY option. The empty string also turns off `HTTP_PROXY` and its kin."""
        if not self.url:
            return ""
        host = f".{urlsplit(url).hostname}"
        is_exempt = any(host.endswith(f".{name.lower().lstrip('*.')}") for name in self.exempt)
        return "" if is_exempt else self.url


NO_PROXY = Proxy()
