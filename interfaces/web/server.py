"""Where the server listens."""

import socket

import uvicorn

from interfaces.web.access import is_loopback
from interfaces.web.app import create_app
from ringkas.errors import InputError, RingkasError
from workers.context import Context
from workers.settings.web import TOKEN_ADVICE, WebSettings


def check_address(host: str, settings: WebSettings) -> None:
    if not settings.token and not is_loopback(host):
        raise InputError(f"other machines could reach {host!r}, so it needs a token; {TOKEN_ADVICE}")


def listen(host: str, port: int, settings: WebSettings) -> socket.socket:
    host = host.strip("[]").lower()
    check_address(host, settings)
    # No resolver is asked what "localhost" means: it might answer with another address.
    address = "127.0.0.1" if host == "localhost" else host
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((address, port), family=family)
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (while")[0]
        raise RingkasError(
            f"cannot listen on {host}:{port}: {reason}; try another --port or --host"
        ) from None
    # asyncio sets this only on sockets of its own making. Without it, each reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def build_server(context: Context, host: str, settings_text: str | None = None) -> uvicorn.Server:
    """There is no access log: what people search for is their own business."""
    config = uvicorn.Config(
        create_app(context, host, settings_text),
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)
