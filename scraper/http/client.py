"""An HTTP client that names itself, obeys robots.txt, paces requests and enforces limits."""

import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from string import punctuation
from urllib.parse import quote, urlsplit

from ringkas.messages import Message
from ringkas.text.dates import parse_time
from scraper.failures import FetchError
from scraper.http.pacing import Pacer
from scraper.http.proxy import NO_PROXY, Proxy
from scraper.http.robots import MAX_ROBOTS_BYTES, PRODUCT, Robots, RobotsCache, read_robots
from scraper.http.transport import Response, Transport
from scraper.identity import site_of
from scraper.sources import Source
from scraper.urls import redacted, web_url

USER_AGENT = f"Mozilla/5.0 (compatible; {PRODUCT})"
MAX_RETRY_AFTER = 24 * 3600.0

_REDIRECTS = (301, 302, 303, 307, 308)
_CAUSES = {
    **dict.fromkeys((401, 402, 403, 451), "refused"),
    **dict.fromkeys((404, 410), "gone"),
    408: "timeout",
    429: "rate_limited",
}


@dataclass(frozen=True)
class FetchLimits:
    timeout_seconds: float = 30.0  # for a whole response, its redirects included
    max_bytes: int = 10_000_000  # after decompression
    max_redirects: int = 8
    max_pages: int = 20


class Client:
    """One per process, used from any number of threads."""

    def __init__(self, limits: FetchLimits | None = None, proxy: Proxy = NO_PROXY) -> None:
        self.limits = limits or FetchLimits()
        self._closed = threading.Event()
        self._transport = Transport(self._closed, proxy)
        self._pacer = Pacer(self._closed)
        self._robots = RobotsCache()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. Requests and waits in other threads end within a second, as `stopped`."""
        self._closed.set()
        self._transport.close()

    def wait_seconds(self, site: str) -> float:
        """How long until this process may ask the site again."""
        return self._pacer.wait_seconds(site)

    def get(self, source: Source, url: str, headers: Mapping[str, str] | None = None) -> Response:
        """A whole, successful response, or 304 to a conditional request. Anything else is a FetchError."""
        response = self._follow(source, url, headers or {}, for_robots=False)
        unchanged = response.status == 304 and headers
        if (response.status >= 300 and not unchanged) or _is_challenge(response):
            raise _failure(response)
        if response.oversized:
            raise FetchError(
                "too_large",
                "{url} is larger than {limit:,} bytes",
                url=redacted(url),
                limit=self.limits.max_bytes,
            )
        return response

    def _follow(self, source: Source, link: str, headers: Mapping[str, str], for_robots: bool) -> Response:
        url = web_url(link)
        if url is None:
            raise FetchError("bad_url", "{url!r} is not an http or https URL", url=redacted(link))
        seconds = self.limits.timeout_seconds
        max_bytes = MAX_ROBOTS_BYTES if for_robots else self.limits.max_bytes
        for _ in range(self.limits.max_redirects + 1):
            site = site_of(url, source)
            delay = max(source.delay_seconds, 0.0 if for_robots else self._check_robots(source, url, site))
            self._pacer.take_turn(site, delay)
            started = time.monotonic()
            try:
                lines = _header_lines(source, url, headers)
                response = self._transport.get(url, lines, source.trusted_hosts, seconds, max_bytes)
            finally:
                self._pacer.hold(site, delay)
            if response.status not in _REDIRECTS:
                return response
            seconds -= time.monotonic() - started
            # Headers are read as Latin-1, so this escapes the very bytes that were sent.
            location = quote(response.headers.get("location", ""), punctuation, "latin-1")
            url = web_url(location, url)
            if url is None:
                raise FetchError(
                    "redirects", "{url} redirects to something that is not a web page", url=redacted(link)
                )
        raise FetchError(
            "redirects",
            "{url} redirects more than {limit} times",
            url=redacted(link),
            limit=self.limits.max_redirects,
        )

    def _check_robots(self, source: Source, url: str, site: str) -> float:
        """Raise unless robots.txt allows the URL. Returns its crawl delay."""
        parts = urlsplit(url)
        origin = f"{parts.scheme}://{parts.netloc}"
        key = (origin, source.user_agent, source.headers)
        robots = self._robots.get(key, lambda: self._fetch_robots(source, origin, site))
        if not robots.allows(url):
            raise FetchError(
                "robots",
                "The robots.txt of {netloc} does not allow {url}",
                netloc=parts.netloc,
                url=redacted(url),
            )
        return robots.crawl_delay

    def _fetch_robots(self, source: Source, origin: str, site: str) -> Robots:
        try:
            response = self._follow(source, f"{origin}/robots.txt", {}, for_robots=True)
            if response.status >= 300:  # by the status alone: a 503 means "not now", whatever comes with it
                raise _failure(response, challenge_refuses=False)
            body = response.body.rpartition(b"\n")[0] if response.oversized else response.body
        except FetchError as error:
            if error.transient or error.cause == "private_address":
                raise
            body = b""  # RFC 9309: a file that is unavailable, as opposed to unreachable, allows everything
        robots = read_robots(body, source.user_agent)
        self._pacer.hold(site, robots.crawl_delay)
        return robots


def _header_lines(source: Source, url: str, extra: Mapping[str, str]) -> list[str]:
    headers = [("User-Agent", source.user_agent or USER_AGENT), *source.headers_for(urlsplit(url))]
    by_name = {name.lower(): f"{name}: {value}" for name, value in [*headers, *extra.items()]}
    return [line for line in by_name.values() if line.isprintable()]


def _is_challenge(response: Response) -> bool:
    """Whether this is a bot challenge. Cloudflare and CloudFront mark it in a header, at any status."""
    return response.headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in response.headers


def _failure(response: Response, challenge_refuses: bool = True) -> FetchError:
    cause = _CAUSES.get(response.status, "server_error" if response.status >= 500 else "http_error")
    message = Message("{url} answered HTTP {status}", url=redacted(response.url), status=response.status)
    if _is_challenge(response):
        cause = "refused" if challenge_refuses else cause
        message = Message("{answer} with a challenge page", answer=message)
    return FetchError(cause, message, read_retry_after(response.headers))


def read_retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "")
    if value.replace(".", "", 1).isdecimal():
        return min(float(value), MAX_RETRY_AFTER)
    until = parse_time(value, UTC)
    if until is None:
        return None
    # The date is on the server's clock, which need not agree with ours.
    now = parse_time(headers.get("date", ""), UTC) or datetime.now(UTC)
    return min(max(0.0, (until - now).total_seconds()), MAX_RETRY_AFTER)
