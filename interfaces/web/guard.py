"""Middleware that checks a request's host, origin, token and size, and adds security headers to replies."""

from collections.abc import Collection, MutableMapping
from dataclasses import dataclass
from typing import Any

from pydantic import SecretStr
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from interfaces.web.access import carries_token, is_from_another_site, is_our_host
from interfaces.web.language import language_of
from interfaces.web.links import RESPONDENT_PAGES
from ringkas.messages import Message

MAX_BODY = 4_000_000  # bytes: enough for the longest text that can be analysed, form-encoded
TOO_LARGE = Message("the request's body is over the limit of {limit:,} bytes", limit=MAX_BODY)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # Keeps searches and personal links from other sites. "no-referrer" would also blank our forms' Origin.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}
_WRONG_HOST = Message(
    "the Host header does not name this server; to use that name, add it to [web] allowed_hosts"
)
_NO_TOKEN = Message(
    "this server needs its token: send `Authorization: Bearer TOKEN`, "
    "or sign in with any user name and the token as the password"
)


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    token: SecretStr | None
    names: Collection[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: MutableMapping[str, Any]) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._refusal(scope) or self.app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        request = HTTPConnection(scope)
        headers = request.headers
        if not is_our_host(headers.get("host", ""), self.names, any_address=bool(self.token)):
            return _refuse(request, 400, _WRONG_HOST)
        if is_from_another_site(scope["method"], headers):
            return _refuse(request, 403, Message("requests that another site's page makes are refused"))
        if (
            self.token
            and _needs_token(scope["path"])
            and not carries_token(headers.get("authorization", ""), self.token.get_secret_value())
        ):
            response = _refuse(request, 401, _NO_TOKEN)
            response.headers["WWW-Authenticate"] = 'Basic realm="Ringkas"'
            return response
        # A body without Content-Length passes here, and is stopped by the application's own limit.
        if int(headers.get("content-length", 0)) > MAX_BODY:
            return _refuse(request, 413, TOO_LARGE)
        return None


def _needs_token(path: str) -> bool:
    """Respondents have no token. Their routes check the key in the personal link instead."""
    return path != "/healthz" and not path.startswith(RESPONDENT_PAGES)


def _refuse(request: HTTPConnection, status: int, cause: str) -> Response:
    if "text/html" in request.headers.get("accept", ""):
        return PlainTextResponse(f"Ringkas: {language_of(request).translate(cause)}.", status)
    return JSONResponse({"detail": cause}, status)
