"""A small threaded HTTP/1.1 server on loopback."""

import socket
import threading
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

HTML = "text/html; charset=utf-8"
XML = "application/xml"


class Request(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "LoopbackServer"

    def do_GET(self) -> None:
        self.server.answer(self)

    def reply(
        self,
        body: str | bytes = b"",
        status: int = 200,
        content_type: str = HTML,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        """Send a whole response, or 304 if the client already has this one."""
        data = body.encode() if isinstance(body, str) else body
        fields = {"Content-Type": content_type, "Content-Length": str(len(data))}
        if status == 200:
            fields["ETag"] = f'"{zlib.crc32(data):x}"'
            if self.headers["If-None-Match"] == fields["ETag"]:
                status = 304
        self.start_reply(status, {**fields, **(headers or {})})
        if status != 304:
            self.wfile.write(data)

    def start_reply(self, status: int, headers: Mapping[str, str]) -> None:
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def handle(self) -> None:
        self.server.connections.add(self.connection)
        try:
            with suppress(ConnectionError):  # the client hung up
                super().handle()
        finally:
            self.server.connections.discard(self.connection)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not news to whoever runs the demo."""


class LoopbackServer(ThreadingTCPServer):
    """Serves from the moment that it is made. Port 0 takes any free one."""

    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, answer: Callable[[Request], None], host: str = "127.0.0.1", port: int = 0) -> None:
        super().__init__((host, port), Request)
        self.answer = answer
        self.connections: set[socket.socket] = set()
        self.port: int = self.socket.getsockname()[1]
        self.url = f"http://{host}:{self.port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def server_close(self) -> None:
        """Stop listening and cut the open connections, as a server that goes down does."""
        if hasattr(self, "url"):  # else binding failed, and nothing is being served
            self.shutdown()
            for connection in self.connections.copy():
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
        super().server_close()
