"""One HTTP exchange over libcurl, within a deadline and a size, to a permitted address only."""

import ipaddress
import re
import socket
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import pycurl

from scraper.failures import FetchError
from scraper.http.certificates import set_authorities
from scraper.http.proxy import Proxy
from scraper.urls import redacted

CONNECTIONS_PER_HANDLE = 16
_INTERNAL_NAME = re.compile(r"^[^.]*\.?$|\.(?:local|localhost|internal|intranet|lan|corp|home|arpa)\.?$")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


@dataclass(slots=True)
class Response:
    url: str
    status: int = 0
    headers: dict[str, str] = field(default_factory=dict)  # names in lower case
    body: bytes = b""
    oversized: bool = False  # the body is only the first part
    delimited: bool = True  # False if only the closing of the connection marked the end


def is_public(address: str) -> bool:
    """Whether an IP address is on the public internet, also when IPv6 wraps an IPv4 one."""
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.is_site_local:
            return False
        translated = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


class Transport:
    """Lends each request a curl handle. Handles keep their connections open between requests."""

    def __init__(self, closed: threading.Event, proxy: Proxy) -> None:
        self._closed, self._proxy = closed, proxy
        self._idle: list[pycurl.Curl] = []

    def get(
        self, url: str, headers: Sequence[str], trusted: Collection[str], seconds: float, max_bytes: int
    ) -> Response:
        exchange = _Exchange(url, trusted, max_bytes, self._proxy.for_url(url))
        try:
            curl = self._idle.pop()
        except IndexError:
            curl = _new_handle(self._closed)
        try:
            return exchange.perform(curl, headers, seconds)
        finally:
            self._idle.append(curl)
            if self._closed.is_set():
                self.close()

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()


def _new_handle(closed: threading.Event) -> pycurl.Curl:
    curl = pycurl.Curl()
    curl.setopt(pycurl.PROTOCOLS, pycurl.PROTO_HTTP | pycurl.PROTO_HTTPS)
    curl.setopt(pycurl.NOPROXY, "")  # ignore the variable of that name
    set_authorities(curl)
    curl.setopt(pycurl.ACCEPT_ENCODING, "")  # all that libcurl can unpack
    curl.setopt(pycurl.MAXCONNECTS, CONNECTIONS_PER_HANDLE)
    curl.setopt(pycurl.BUFFERSIZE, 256 * 1024)
    curl.setopt(pycurl.NOSIGNAL, True)
    # Called about once a second while waiting, which is how closing and Ctrl-C get through.
    curl.setopt(pycurl.NOPROGRESS, False)
    curl.setopt(pycurl.XFERINFOFUNCTION, lambda *_: closed.is_set())
    return curl


class _Exchange:
    """The callbacks of one request, and what they have seen."""

    def __init__(self, url: str, trusted: Collection[str], max_bytes: int, proxy: str) -> None:
        self.proxy = proxy
        self.response = Response(url)
        self.trusted = trusted
        self.host_is_trusted = urlsplit(url).hostname in trusted
        self.refused_address: str | None = None
        self.max_bytes = max_bytes
        self.body = bytearray()

    def perform(self, curl: pycurl.Curl, headers: Sequence[str], seconds: float) -> Response:
        response = self.response
        if self.proxy and not self.host_is_trusted:
            self.check_name(urlsplit(response.url).hostname or "")
        curl.setopt(pycurl.URL, response.url)
        curl.setopt(pycurl.PROXY, self.proxy)
        curl.setopt(pycurl.HTTPHEADER, [header.encode("latin-1", "replace") for header in headers])
        curl.setopt(pycurl.TIMEOUT_MS, max(1, round(seconds * 1000)))
        curl.setopt(pycurl.OPENSOCKETFUNCTION, self.open_socket)
        curl.setopt(pycurl.PREREQFUNCTION, self.check_connection)
        curl.setopt(pycurl.HEADERFUNCTION, self.take_header)
        curl.setopt(pycurl.WRITEFUNCTION, self.take_body)
        try:
            curl.perform()
        except pycurl.error as error:
            if not response.oversized:
                raise self.failure(*error.args) from error
        response.status = curl.getinfo(pycurl.RESPONSE_CODE)
        response.body = bytes(self.body)
        self.body.clear()  # the idle handle still refers to this object
        response.delimited = (
            "content-length" in response.headers
            or "transfer-encoding" in response.headers
            or curl.getinfo(pycurl.INFO_HTTP_VERSION) > pycurl.CURL_HTTP_VERSION_1_1
        )
        return response

    def check_name(self, host: str) -> None:
        """A proxy hides the address that it connects to, so the name is looked up here beforehand."""
        try:
            addresses = {
                str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
            }
        except (OSError, UnicodeError):  # in many offices only the proxy can resolve public names
            private = [host] if _INTERNAL_NAME.search(host) else []
        else:
            private = [one for one in addresses if one not in self.trusted and not is_public(one)]
        if private:
            self.refused_address = private[0]
            raise self.failure(pycurl.E_COULDNT_CONNECT)

    def permits(self, address: str) -> bool:
        """With a proxy, the address is the proxy's own."""
        permitted = bool(self.proxy) or self.host_is_trusted or address in self.trusted or is_public(address)
        self.refused_address = None if permitted else address
        return permitted

    def open_socket(self, _purpose: int, target: Any) -> socket.socket | int:
        if not self.permits(target.addr[0]):
            return pycurl.SOCKET_BAD
        return socket.socket(target.family, target.socktype, target.protocol)

    def check_connection(self, address: str, *_: object) -> int:
        # A kept connection may have been opened for another source, which trusts its host.
        return pycurl.PREREQFUNC_OK if self.permits(address) else pycurl.PREREQFUNC_ABORT

    def take_header(self, line: bytes) -> None:
        name, colon, value = line.decode("latin-1").partition(":")
        if name.startswith("HTTP/"):  # any headers so far were those of an interim response
            self.response.headers.clear()
        elif colon:
            self.response.headers[name.lower()] = value.strip(" \t\r\n")

    def take_body(self, chunk: bytes) -> int:
        self.body += chunk
        self.response.oversized = len(self.body) > self.max_bytes
        return 0 if self.response.oversized else len(chunk)

    def failure(self, code: int, detail: str = "") -> FetchError:
        url = redacted(self.response.url)
        if self.refused_address:
            return FetchError(
                "private_address",
                "{url} is at the private address {address}, which its source does not name",
                url=url,
                address=self.refused_address,
            )
        if code == pycurl.E_OPERATION_TIMEDOUT:
            return FetchError("timeout", "{url} did not answer in full in time", url=url)
        if code == pycurl.E_ABORTED_BY_CALLBACK:
            return FetchError("stopped", "Stopped while fetching {url}", url=url)
        return FetchError("network", "{url} could not be fetched: {detail}", url=url, detail=detail)
