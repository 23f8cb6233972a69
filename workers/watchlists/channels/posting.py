"""One HTTP POST over libcurl, within a deadline. No redirect is followed, and no error names the path."""

import base64
import json
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import pycurl
from urllib3 import encode_multipart_formdata

from ringkas.messages import Message
from scraper.http.certificates import set_authorities
from scraper.http.client import read_retry_after
from scraper.http.proxy import Proxy
from workers.watchlists.channels import DeliveryError
from workers.watchlists.messages import Attachment

_LONGEST_REPLY = 64 * 1024  # Telegram repeats the message in its reply
_CAUSES: dict[object, str] = {
    pycurl.E_OPERATION_TIMEDOUT: "timeout",
    pycurl.E_PEER_FAILED_VERIFICATION: "certificate",
    pycurl.E_URL_MALFORMAT: "misconfigured",
}


@dataclass(slots=True)
class Reply:
    status: int = 0
    retry_after: float | None = None
    body: bytearray = field(default_factory=bytearray)

    def error(self, explanation: str = "") -> DeliveryError:
        detail = Message("answered HTTP {status}", status=f"{self.status} {explanation}".strip())
        if self.status == 429:
            return DeliveryError("rate_limited", detail, self.retry_after)
        if self.status >= 500 or self.status in {408, 409, 425}:
            return DeliveryError("server_error", detail, self.retry_after)
        if self.status < 400:
            return DeliveryError(
                "redirected", "{detail}, and redirects are not followed; set the final URL", detail=detail
            )
        return DeliveryError("refused", detail)

    def take_header(self, line: bytes) -> None:
        name, _, value = (part.strip() for part in line.decode("latin-1").partition(":"))
        if name.lower() == "retry-after":
            self.retry_after = read_retry_after({"retry-after": value})

    def take_body(self, chunk: bytes) -> int:
        self.body += chunk
        return len(chunk) if len(self.body) <= _LONGEST_REPLY else 0


def as_json(payload: Mapping[str, Any]) -> bytes:
    return json.dumps(payload, ensure_ascii=False, separators=(",", ":")).encode()


def as_form(fields: Mapping[str, object], field_name: str, file: Attachment) -> tuple[bytes, str]:
    """A multipart body with these fields and one file, and its content type."""
    upload = file["name"], base64.b64decode(file["base64"]), file["media_type"]
    return encode_multipart_formdata(
        [*((name, str(value)) for name, value in fields.items()), (field_name, upload)]
    )


def post(url: str, body: bytes, headers: Mapping[str, str], seconds: float, proxy: Proxy) -> Reply:
    reply = Reply()
    lines = [f"{name}: {value}" for name, value in headers.items()]
    with closing(pycurl.Curl()) as curl:
        curl.setopt(pycurl.URL, url)
        curl.setopt(pycurl.POSTFIELDS, body)
        curl.setopt(pycurl.HTTPHEADER, ["Expect:", *lines])
        curl.setopt(pycurl.USERAGENT, "Ringkas")
        curl.setopt(pycurl.PROXY, proxy.for_url(url))
        curl.setopt(pycurl.NOPROXY, "")
        set_authorities(curl)
        curl.setopt(pycurl.TIMEOUT_MS, max(1, round(seconds * 1000)))
        curl.setopt(pycurl.NOSIGNAL, True)
        curl.setopt(pycurl.HEADERFUNCTION, reply.take_header)
        curl.setopt(pycurl.WRITEFUNCTION, reply.take_body)
        try:
            curl.perform()
        except pycurl.error as error:
            # Once a status has arrived it decides the outcome, even if the rest of the reply is lost.
            if curl.getinfo(pycurl.RESPONSE_CODE) < 200:
                raise DeliveryError(_CAUSES.get(error.args[0], "network"), curl.errstr()) from None
        reply.status = curl.getinfo(pycurl.RESPONSE_CODE)
    return reply
