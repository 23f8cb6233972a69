"""A portal on loopback that a test fills, edits, breaks and watches.

    post = portal.add("Judul", "Paragraf satu.\\n\\nParagraf dua.", publisher="tribun", pages=2)
    portal.fault(post.path, status(500), times=2)
    source = portal.source("tribun")          # or `portal.settings("tribun")` for a settings file
    assert portal.count(post.path) == 4

A path given to `fault`, `count` or `times` also covers its queries, such as `?page=2`, unless it has one
itself. "*" covers every path.
"""

import gzip
import itertools
import json
import math
import re
import threading
import time
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest

from interfaces.demo.markup import Post
from interfaces.demo.server import HTML, LoopbackServer
from interfaces.demo.site import FEED_PATHS, Site
from scraper.failures import FetchError
from scraper.sources import build_source

REAL_PAGE_SIZE = 100_000


class Portal(Site):
    def __init__(self, page_size=0, host="127.0.0.1"):
        super().__init__(page_size)
        self.host = host
        self.last_headers = {}
        self.peers = set()  # one for each connection that sent a request
        self._times = defaultdict(list)
        self._faults = {}
        self._lock = threading.Lock()
        self._ids = itertools.count(5_000_001)
        self._server = LoopbackServer(self.answer, host)
        self.port, self.url = self._server.port, self._server.url

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.down()

    def add(self, title=None, text=None, *, publisher="antara", feeds=None, **fields):
        """Publish a post, with any other field of `Post`. `text` is a string or a list of paragraphs.

        `feeds` are the paths that list it: by default the publisher's feed, and `[]` for none. A path with
        "sitemap" in it is a news sitemap, and /sitemap.xml indexes those.
        """
        number = fields.pop("id", None) or next(self._ids)
        text = made_up_text(number) if text is None else text
        paragraphs = re.split(r"\s*\n\s*", text.strip()) if isinstance(text, str) else text
        fields.setdefault("published_at", datetime.now(UTC).replace(microsecond=0) - timedelta(minutes=1))
        title = title or f"Jembatan nomor {number} di Tanjung Lirih selesai diperbaiki"
        post = Post(publisher, number, title, tuple(paragraphs), **fields)
        self.publish(post, *([FEED_PATHS[publisher]] if feeds is None else feeds))
        return post

    def add_rows(self, rows, per_feed=100):
        """Publish rows with a `title` and a `text` in both markups by turns, every tenth on two pages."""
        posts = []
        for n, row in enumerate(rows):
            publisher = ("antara", "tribun")[n % 2]
            feed = f"/{publisher}/feed-{n // 2 // per_feed}.xml"
            pages = 2 if n % 10 == 1 else 1
            posts.append(self.add(row["title"], row["text"], publisher=publisher, feeds=[feed], pages=pages))
        return posts

    def edit(self, post, **changes):
        """Change a post as an editor would: a new title changes the slug, and the modification time moves."""
        changes.setdefault("modified_at", datetime.now(UTC).replace(microsecond=0))
        self.posts[post.id] = replace(self.posts[post.id], **changes)
        return self.posts[post.id]

    def link(self, post):
        return self.url + post.path

    def feeds(self, publisher="antara"):
        """The URLs of the feeds that list that publisher's posts, or else of its usual feed."""
        paths = [
            path
            for path, ids in self.listings.items()
            if ids and "sitemap" not in path and self.posts[ids[0]].publisher == publisher
        ]
        return [self.url + path for path in paths or [FEED_PATHS[publisher]]]

    def source(self, name="antara", **options):
        """A source for the posts so far. Any name but a publisher's reads Antara's markup generically."""
        feeds = self.feeds(name if name in FEED_PATHS else "antara")
        return build_source(name, **{"feeds": feeds, "delay_seconds": 0, **options})

    def settings(self, *publishers):
        """The `[[sources]]` tables that follow the posts so far."""
        return "".join(
            f'[[sources]]\nname = "{name}"\nfeeds = {json.dumps(self.feeds(name))}\n'
            for name in publishers or FEED_PATHS
        )

    def serve(self, path, body, content_type=HTML, headers=None):
        """Answer a path with this body from now on. Gives its URL."""
        self.fault(path, lambda request: request.reply(body, 200, content_type, headers))
        return self.url + path

    def fault(self, path, answer, times=math.inf):
        """Let `answer(request)` answer a path, always or the next few times. The usual ones are below."""
        self._faults[path] = [answer, times]

    def mend(self, path):
        del self._faults[path]

    def down(self):
        if self._server:
            self._server.server_close()
            self._server = None

    def up(self):
        self._server = LoopbackServer(self.answer, self.host, self.port)

    def times(self, path="*"):
        """When the path was asked for, by `time.monotonic`."""
        return list(self._times.get(path, ()))

    def count(self, path="*"):
        return len(self.times(path))

    def answer(self, request):
        names = dict.fromkeys((request.path, request.path.partition("?")[0], "*"))
        with self._lock:
            self.last_headers = request.headers
            self.peers.add(request.client_address)
            for name in names:
                self._times[name].append(time.monotonic())
            fault = next((fault for fault in map(self._faults.get, names) if fault and fault[1] > 0), None)
            if fault:
                fault[1] -= 1
        (fault[0] if fault else super().answer)(request)


def made_up_text(number):
    return [
        f"Jembatan nomor {number} di Tanjung Lirih kembali dibuka setelah diperbaiki tiga bulan.",
        f"Perbaikan itu menelan biaya Rp{number % 89 + 2} miliar dari anggaran pemerintah daerah.",
        '"Truk pengangkut hasil panen kini tidak perlu memutar," kata kepala dinas pekerjaan umum setempat.',
        "Selama jembatan ditutup, warga menyeberangi sungai dengan perahu sewaan.",
        f"Sekitar {number % 997 + 100} kendaraan diperkirakan melintas setiap hari.",
        "Pemerintah kabupaten akan memeriksa dua jembatan tua lainnya pada tahun depan.",
    ]


def status(code, retry_after=None):
    """`retry_after` is the header's value: seconds, or an HTTP date."""
    headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
    return lambda request: request.reply(f"<title>{code}</title>", code, headers=headers)


def redirect(location, code=302):
    return lambda request: request.reply(status=code, headers={"Location": location})


def redirect_loop(request):
    redirect(request.path)(request)


def hang(request):
    """Say nothing until the client gives up."""
    request.rfile.read(1)
    request.close_connection = True


def drip_headers(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    _write_for_ever(request, b"a", pause=0.05)


def drip_body(request):
    request.start_reply(200, {"Content-Type": HTML, "Content-Length": "1000000"})
    _write_for_ever(request, b"a", pause=0.05)


def endless(request):
    request.start_reply(200, {"Content-Type": HTML})
    _write_for_ever(request, b"<p>lagi</p>" * 10_000, pause=0)


def cut(request):
    """Promise a long page, send its start and hang up."""
    request.start_reply(200, {"Content-Type": HTML, "Content-Length": "50000"})
    request.wfile.write(b"<html><body><p>Jembatan itu")
    request.close_connection = True


def bomb(request):
    """50 KB that unpack to 50 MB."""
    request.reply(_bomb(), headers={"Content-Encoding": "gzip"})


@cache
def _bomb():
    return gzip.compress(bytes(50_000_000), 6)


def _write_for_ever(request, data, pause):
    while True:  # until the client or `down` closes the connection
        request.wfile.write(data)
        time.sleep(pause)


def cause_of(function, *arguments):
    """The cause of the FetchError that the call must raise."""
    with pytest.raises(FetchError) as caught:
        function(*arguments)
    return caught.value.cause


@pytest.fixture
def portal():
    with Portal() as portal:
        yield portal
