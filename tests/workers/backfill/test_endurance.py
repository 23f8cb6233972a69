"""Real processes in both modes: a bad week at a portal, and a long backfill that is killed."""

import random
from datetime import datetime, timedelta
from html import escape

import pytest
import tomlkit
from sqlalchemy import func, select

from storage.database.schema import open_database
from storage.tables.articles import articles, bodies
from storage.tables.backfills import backfills
from storage.tables.work import jobs
from tests.support.archive import FEED, INDEX, SITEMAP, ago, days_ago
from tests.support.notices import NOTICES, with_body
from tests.support.portal import status
from tests.support.services import wait_until
from workers.stages import fetch

pytestmark = [pytest.mark.slow, pytest.mark.timeout(3000)]


class Deployment:
    """`ringkas run` on SQLite, or a scheduler and a worker on Redis and PostgreSQL."""

    def __init__(self, cli, request):
        self.cli, self.processes = cli, []
        self.commands = [("run",)]
        if request.param == "celery":
            cli.env["RINGKAS_DATABASE_URL"] = request.getfixturevalue("postgresql").new_store()
            cli.env["RINGKAS_BROKER_URL"] = request.getfixturevalue("broker").url
            self.commands = [("scheduler",), ("worker", "--concurrency", 3)]
        self.database = open_database(cli.env["RINGKAS_DATABASE_URL"])

    def configure(self, source, delay=0):
        pace = {
            "delay_seconds": delay,
            "retry_seconds": 0.05,
            "min_poll_seconds": 0.3,
            "max_poll_seconds": 0.5,
        }
        settings = {"log_level": "error", "lease_seconds": 20, "silent_hours": 1000, "fetch": pace}
        self.cli.config.write_text(tomlkit.dumps(settings | {"sources": [source]}))

    def start(self):
        self.processes = [self.cli.start(*command) for command in self.commands]

    def kill(self):
        for process in self.processes:
            assert process.poll() is None, process.log.read_text()
            self.cli.kill(process)

    def rows(self, statement):
        with self.database.read() as connection:
            return connection.execute(statement).all()

    def count(self, *conditions):
        return self.rows(select(func.count()).where(*conditions))[0][0]

    def is_idle(self):
        return not self.count(jobs.c.kind != "poll", ~jobs.c.parked)


@pytest.fixture(params=["one process", "celery"])
def deployment(cli, request):
    made = Deployment(cli, request)
    yield made
    cli.close()
    made.database.close()


def redesigned(post):
    body = "".join(f"<p>{escape(text)}</p>" for text in post.paragraphs)
    title = escape(post.title)
    return f"<html><title>{title}</title><main><article><h1>{title}</h1>{body}</article></main></html>"


def test_after_a_bad_week_every_article_is_whole_or_named_in_the_status(deployment, archive, portal, cli):
    chance, clock, rejected = random.Random(11), ago(days=6, hours=22), set()
    archive.sitemap_length = 60
    deployment.configure(archive.source(FEED, SITEMAP, INDEX))

    def publish(day, count, hours):
        nonlocal clock
        for post in archive.add_between(count, clock, clock := clock + timedelta(hours=hours)):
            luck = chance.random()
            if day >= 4:
                portal.serve(post.path, redesigned(post))
            elif luck < 0.1:
                portal.serve(post.path, with_body(post, NOTICES[chance.choice(sorted(NOTICES))]))
                rejected.add(portal.link(post))
            elif luck < 0.2:
                portal.fault(post.path, status(chance.choice([500, 502, 503])), times=2)

    def catch_up():
        newest = articles.c.url == portal.link(archive.posts[-1])
        wait_until(lambda: deployment.count(newest), 300, "the next poll")
        polls = portal.count(FEED)
        wait_until(lambda: portal.count(FEED) > polls and deployment.is_idle(), 300, "the end of the work")

    publish(0, 10, hours=1)
    deployment.start()
    catch_up()
    for day in range(7):
        archive.pinned = chance.sample(archive.posts[-8:], day % 3)
        publish(day, chance.randint(6, 12), hours=9)
        catch_up()
        # The sitemap covers the first outage and the index the second. In the third, both fall short.
        if missed := {1: 45, 3: 90, 5: 90}.get(day):
            deployment.kill()
            publish(day, missed, hours=14)
            portal.fault(INDEX, status(410) if day == 5 else archive.index)
            deployment.start()
        else:
            publish(day, chance.randint(6, 12), hours=14)
        catch_up()

    health = cli.json("status")
    parked = {one["url"] for one in cli.json("retry", "--list")}
    whole = select(articles.c.url, bodies.c.text).join(bodies).where(articles.c.content == "full")
    texts = dict(deployment.rows(whole.where(articles.c.analysed_at.is_not(None))))
    assert sorted(gap["state"] for gap in health["gaps"]) == ["filled", "filled", "unfilled"]
    since, until = (datetime.fromisoformat(health["gaps"][0][end]) for end in ("since", "until"))
    lost = [post for post in archive.posts if portal.link(post) not in texts.keys() | parked]
    assert len(lost) == 90 - archive.sitemap_length
    assert all(since <= post.published_at <= until for post in lost)
    assert texts == {
        portal.link(post): "\n\n".join(post.paragraphs)
        for post in archive.posts
        if post not in lost and portal.link(post) not in rejected
    }
    assert parked == rejected
    assert sum(failure["parked"] for failure in health["failures"]) == len(rejected) > 10
    assert {problem["code"] for problem in health["problems"]} == {"overflowed", "selectors", "teasers"}


def test_a_long_backfill_survives_a_kill_while_fresh_news_keeps_its_pace(
    deployment, archive, portal, cli, request
):
    each_day, delay = (500, 0.002) if request.config.getoption("--full") else (60, 0.02)
    past = [post for age in range(30, 10, -1) for post in archive.add_day(days_ago(age), each_day)]
    archive.posts.clear()  # from the feed; the index still has them
    archive.add(ago(minutes=5))
    deployment.configure(archive.source(FEED, INDEX), delay)
    command = ("backfill", "antara", "--since", days_ago(30), "--until", days_ago(11))
    collected = articles.c.origin == "backfill", articles.c.analysed_at.is_not(None)

    def publish_fresh_news():
        post = archive.add(ago(seconds=0))
        own = articles.c.url == portal.link(post)
        wait_until(
            lambda: deployment.count(own, articles.c.analysed_at.is_not(None)), 300, "the fresh article"
        )
        ((stored_at, fetched_at, analysed_at),) = deployment.rows(
            select(*articles.c["stored_at", "fetched_at", "analysed_at"]).where(own)
        )
        # Only work that was already under way may finish ahead of it.
        assert (
            deployment.count(*collected[:1], articles.c.fetched_at.between(stored_at, fetched_at))
            <= 2 * fetch.BUNDLE
        )
        assert deployment.count(*collected) < len(past)
        request.node.user_properties.append(("seconds", (analysed_at - post.published_at).total_seconds()))

    deployment.start()
    publish_fresh_news()
    backfill = cli.start(*command)
    for share in 0.05, 0.15, 0.3:
        wait_until(lambda share=share: deployment.count(*collected) > share * len(past), 1500, "the backfill")
        publish_fresh_news()
    cli.kill(backfill)
    deployment.kill()
    deployment.start()
    publish_fresh_news()

    result = cli.json(*command)

    assert (result["state"], deployment.count(backfills.c.feed.is_(None))) == ("done", 1)
    assert [(day["found"], day["whole"]) for day in result["days"]] == [(each_day, each_day)] * 20
    assert deployment.count(*collected) == len(past)
    assert (
        sum(portal.count(post.path) for post in past) <= len(past) + fetch.BUNDLE
    )  # those in hand at the kill
    assert cli.json("status")["delay"]["p95_seconds"] < 3600
