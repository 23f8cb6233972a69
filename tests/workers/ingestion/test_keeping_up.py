"""The real stages at the default pace, on a simulated clock. A day with `--full`, else two hours."""

import random
from collections import defaultdict
from datetime import timedelta

import pytest

from interfaces.demo.listings import render_feed, render_news_sitemap
from interfaces.demo.server import XML
from storage.ingestion.health import fresh_fetches
from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from storage.queue.tasks import due_tasks
from tests.support.archive import ago
from tests.support.store import context_for
from workers.engine.tasks import run_task
from workers.engine.tick import prepare
from workers.health.report import report

EDITIONS = 62
SECTIONS = 10  # sitemaps of each edition
A_DAY = 9000
RESPONSE = timedelta(seconds=0.25)


class Clock:
    """Stands in for `datetime` in the queue, and for the client's pacer, which moves it and never sleeps."""

    def __init__(self):
        self.time = self.free_at = ago(days=2)

    def now(self, zone):
        return self.time

    def wait_seconds(self, site):
        return max((self.free_at - self.time).total_seconds(), 0)

    def take_turn(self, site, delay):
        self.time = max(self.time, self.free_at) + RESPONSE

    def hold(self, site, delay):
        self.free_at = self.time + timedelta(seconds=delay)


@pytest.mark.slow
@pytest.mark.timeout(1800)
def test_61_regions_and_9000_three_page_articles_a_day(cli, portal, monkeypatch, request):
    clock, chance, listed = Clock(), random.Random(3), defaultdict(list)
    monkeypatch.setattr("storage.database.connection.datetime", clock)
    monkeypatch.setattr("scraper.http.client.Pacer", lambda closed: clock)
    feeds = [f"/rss/{number}" for number in range(EDITIONS)]
    for path in feeds:
        portal.fault(
            path,
            lambda asked: asked.reply(render_feed(listed[asked.path][-20:], portal.url), content_type=XML),
        )
    sitemaps = {f"/sitemap{path}/{part}.xml": (path, part) for path in feeds for part in range(SECTIONS)}

    def sitemap(asked):
        path, part = sitemaps[asked.path]
        asked.reply(render_news_sitemap(listed[path][part::SECTIONS], portal.url), content_type=XML)

    for path in sitemaps:
        portal.fault(path, sitemap)
    source = {
        "name": "tribun",
        "feeds": [portal.url + path for path in feeds],
        "sitemaps": [portal.url + path for path in sitemaps],
    }
    context = context_for(cli.env["RINGKAS_DATABASE_URL"], sources=[source])
    scope, longest_wait = Scope(kinds=(Kind.POLL, Kind.CRAWL, Kind.FETCH)), timedelta()

    def publish(path, time):
        listed[path].append(portal.add(publisher="tribun", feeds=[], pages=3, published_at=time))

    for path in feeds:
        publish(path, clock.time)
    prepare(context)
    next_at, end = clock.time, clock.time + timedelta(hours=24 if request.config.getoption("--full") else 2)
    while clock.time < end:
        while next_at <= clock.time:
            publish(chance.choice(feeds), next_at)
            next_at += timedelta(days=chance.expovariate(A_DAY))
        with context.database.read() as connection:
            tasks = due_tasks(connection, scope, horizon=10)
            _, since = fresh_fetches(connection).get("tribun", (0, clock.time))
        longest_wait = max(longest_wait, clock.time - since)
        clock.time += timedelta(seconds=tasks[0].wait + 0.001 if tasks else 1)
        if tasks:
            run_task(context, scope, tasks[0])

    share = sum(map(portal.count, feeds)) / portal.count()
    request.node.user_properties += [
        ("longest wait", longest_wait.total_seconds()),
        ("polls", share),
        ("checks", sum(map(portal.count, sitemaps))),
        ("posts", len(portal.posts)),
    ]
    health = report(context)
    assert longest_wait < timedelta(minutes=context.settings.stalled_minutes)
    assert share < 0.2
    assert health.gaps == []
    assert sum(portal.count(path) > 0 for path in sitemaps) > len(sitemaps) / 3  # so all within six hours
    assert health.articles > len(portal.posts) - A_DAY / 24 / 2  # all but those since each feed's last poll
