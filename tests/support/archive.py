"""A loopback portal as a busy one behaves: its feed holds only the latest posts, and it keeps an archive."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from html import escape
from urllib.parse import parse_qs, urlsplit

import pytest

from interfaces.demo.listings import render_feed, render_news_sitemap
from interfaces.demo.server import XML
from ringkas.text.dates import WIB
from storage.database.connection import now

FEED, INDEX, LATEST, SITEMAP = "/rss/terkini.xml", "/indeks", "/terkini", "/sitemap-news.xml"
PAGE = 20


def ago(**period):
    return now().replace(microsecond=0) - timedelta(**period)


def days_ago(days):
    return now().astimezone(WIB).date() - timedelta(days)


class Archive:
    def __init__(self, portal):
        self.portal = portal
        self.posts, self.days = [], defaultdict(list)  # newest last
        self.pinned = []
        self.sitemap_length = 100
        self.shows_times = True
        self.endless_pager = False
        self.past_the_end = "empty"  # or "404", "last" or "first"
        portal.fault(FEED, self.feed)
        portal.fault(INDEX, self.index)
        portal.fault(LATEST, self.index)
        portal.fault(SITEMAP, self.sitemap)

    def add(self, published_at, **fields):
        post = self.portal.add(feeds=[], published_at=published_at, **fields)
        self.posts.append(post)
        self.days[published_at.astimezone(WIB).date()].append(post)
        return post

    def add_between(self, count, start, end):
        """Evenly spread, with the last at `end`."""
        times = [start + (end - start) * (n + 1) / count for n in range(count)]
        return [self.add(one.replace(microsecond=0)) for one in times]

    def add_day(self, day, count):
        start = datetime.combine(day, time(1), WIB)
        return self.add_between(count, start, start + timedelta(hours=22))

    def source(self, *routes):
        """The settings of a source with these of FEED, INDEX, LATEST and SITEMAP."""
        url = self.portal.url
        templates = {
            INDEX: f"{url}{INDEX}?date={{date}}&page={{page}}",
            LATEST: f"{url}{LATEST}?page={{page}}",
        }
        return {
            "name": "antara",
            "feeds": [url + FEED] * (FEED in routes),
            "sitemaps": [url + SITEMAP] * (SITEMAP in routes),
            "indexes": [template for route, template in templates.items() if route in routes],
        }

    def feed(self, request):
        """Pinned posts come first, whatever their dates."""
        latest = [post for post in reversed(self.posts[-2 * PAGE :]) if post not in self.pinned]
        base = self.portal.url
        head, tail = render_feed([], base).split("</channel>")
        items = [
            render_feed([post], base)[len(head) :].split("</channel>")[0] for post in self.pinned + latest
        ]
        request.reply(f"{head}{''.join(items[:PAGE])}</channel>{tail}", content_type=XML)

    def sitemap(self, request):
        request.reply(
            render_news_sitemap(self.posts[-self.sitemap_length :], self.portal.url), content_type=XML
        )

    def index(self, request):
        query = parse_qs(urlsplit(request.path).query)
        posts = self.days[date.fromisoformat(query["date"][0])] if "date" in query else self.posts
        page, last = int(query["page"][0]), max(-(-len(posts) // PAGE), 1)
        if page > last and self.past_the_end == "404":
            return request.reply("<title>Tidak ada</title>", 404)
        if page > last:
            page = {"last": last, "first": 1}.get(self.past_the_end, page)
        cards = "".join(map(self._card, self.pinned + posts[::-1][(page - 1) * PAGE : page * PAGE]))
        following = request.path.replace(f"page={page}", f"page={page + 1}")
        pager = (
            f'<nav><a href="{following}">Berikutnya</a></nav>' if page < last or self.endless_pager else ""
        )
        return request.reply(f"<html><body><h1>Indeks berita</h1><ul>{cards}</ul>{pager}</body></html>")

    def _card(self, post):
        stamp = f'<time datetime="{post.published_at.isoformat()}"></time>' if self.shows_times else ""
        return f'<li><h3><a href="{post.path}">{escape(post.title)}</a></h3>{stamp}</li>'


@pytest.fixture
def archive(portal):
    return Archive(portal)
