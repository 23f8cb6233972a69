"""A webhook or Bot API receiver and a mail server on loopback, and made-up news to send to them."""

import email
import email.policy
import json
import random
import threading
import time
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from aiosmtpd.controller import Controller
from sqlalchemy import select, update

from storage.database.connection import now
from storage.queue.jobs import Kind
from storage.tables.sources import sites
from storage.tables.work import jobs
from tests.support.services import free_port
from tests.support.store import drain

SECRET = "whsec_c2VjcmV0LWZvci10ZXN0cy1vbmx5LTAxMjM0NTY3ODk="
TOKEN = "12345:token-for-tests"


class Receiver:
    """Records each POST. It answers with the next of `answers`, (status, headers, body), or else accepts."""

    def __init__(self, tls=None):
        self.requests, self.answers = [], []
        self._closing = threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                receiver._answer(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def webhook(self, **changes):
        usual = {"name": "hook", "type": "webhook", "url": f"{self.url}/private-path", "secret": SECRET}
        return usual | {"gather_seconds": 0} | changes

    def telegram(self, **changes):
        usual = {"name": "chat", "type": "telegram", "api": self.url, "token": TOKEN, "chat": -100}
        return usual | {"gather_seconds": 0} | changes

    def titles(self):
        """For each webhook request, the titles of its alerts."""
        return [[alert["title"] for alert in one.json["data"]["alerts"]] for one in self.requests]

    def _answer(self, handler):
        body = handler.rfile.read(int(handler.headers["Content-Length"]))
        kind = handler.headers["Content-Type"]
        form = email.message_from_bytes(
            f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=email.policy.HTTP
        )
        fields = {part.get_param("name", header="content-disposition"): part for part in form.iter_parts()}
        self.requests.append(
            SimpleNamespace(
                path=handler.path, headers=dict(handler.headers), body=body, form=fields,
                json=None if fields else json.loads(body), at=time.monotonic(),
            )
        )  # fmt: skip
        answer = self.answers.pop(0) if self.answers else (200, {}, '{"ok": true}')
        if answer == "hang":
            self._closing.wait()
            return
        status, headers, text = answer
        handler.send_response(status)
        for name, value in {"Content-Length": len(text), **headers}.items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(text.encode())


class MailServer:
    """`replies` maps a recipient, or "DATA", to the answer that it gets in place of consent."""

    def __init__(self, **options):
        self.mails, self.recipients, self.replies = [], [], {}
        self.port = free_port()
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost", **options)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    def destination(self, **changes):
        return {
            "name": "desk", "type": "email", "host": "127.0.0.1", "port": self.port, "security": "none",
            "from": "ringkas@kabar.example", "to": ["redaksi@kabar.example"], "gather_seconds": 0,
        } | changes  # fmt: skip

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.replies:
            return self.replies[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        self.recipients.append(envelope.rcpt_tos)
        return self.replies.get("DATA", "250 OK")


def news(number, about="Pertamina", **fields):
    """A fictional article, published a minute ago. Those with different numbers are different stories."""
    chance = random.Random(number)

    def words(count):
        return " ".join("".join(chance.choices("bdgjklmnprst", k=4)).join("ou") for _ in range(count))

    title = f"{about} {words(6)}"
    text = f"{title} kata warga di kota itu. " + " ".join(f"Menurut {words(9)} di sana." for _ in range(4))
    return {"title": title, "text": text, "published_at": now() - timedelta(minutes=1)} | fields


def deliver(context, **period):
    """Send all that is due, without the pauses. With a period, as if that much time had passed first."""
    for _ in range(100):
        with context.database.write() as connection:
            if period:
                for job in connection.execute(select(jobs).where(jobs.c.due_at.is_not(None))).all():
                    sooner = job.due_at - timedelta(**period)
                    connection.execute(update(jobs).filter_by(id=job.id).values(due_at=sooner))
                period = None
            connection.execute(update(sites).values(free_at=None))
            if not connection.scalar(select(jobs.c.id).where(jobs.c.due_at <= now())):
                return
        drain(context, Kind.DELIVER)
    raise AssertionError("the messages never ran out")
