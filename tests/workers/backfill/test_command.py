import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import tomlkit
from sqlalchemy import func, select

from storage.database.connection import lock_intake
from storage.queue.claims import Scope
from storage.queue.jobs import Kind, Priority
from storage.queue.tasks import due_tasks
from storage.tables.articles import articles
from storage.tables.watchlists import deliveries
from storage.tables.work import jobs
from tests.support.archive import FEED, INDEX, LATEST, SITEMAP, ago, days_ago
from tests.support.portal import status
from tests.support.receivers import SECRET
from tests.support.store import context_for, drain
from workers.actions.backfilling import backfill_progress, cancel_backfill, start_backfill
from workers.engine.tick import prepare
from workers.health.report import report
from workers.ingestion import intake

FETCH = {"delay_seconds": 0, "retry_seconds": 0.01}


def backfill(cli, source, since, until, **options):
    cli.config.write_text(tomlkit.dumps({"fetch": FETCH, "sources": [source]}))
    return cli.json("backfill", "antara", "--since", days_ago(since), "--until", days_ago(until), **options)


def found(result):
    return [day["found"] for day in result["days"]]


@pytest.mark.parametrize(
    ("route", "past_the_end"),
    [(INDEX, "empty"), (INDEX, "404"), (INDEX, "last"), (LATEST, "first"), (SITEMAP, "")],
)
def test_it_collects_both_ends_of_the_period_and_shows_a_hole(cli, archive, portal, route, past_the_end):
    archive.past_the_end = past_the_end
    archive.pinned = [archive.add(ago(days=40))]
    posts = {age: archive.add_day(days_ago(age), count) for age, count in ((9, 3), (8, 23), (6, 2), (5, 21))}

    result = backfill(cli, archive.source(FEED, route), 8, 6)

    assert (result["state"], found(result)) == ("done", [23, 0, 2])
    exported = [json.loads(line) for line in cli("export").stdout.splitlines()]
    assert {one["url"] for one in exported} == set(map(portal.link, posts[8] + posts[6]))
    assert all(one["summary"] and one["content"] == "full" for one in exported)
    assert portal.count(FEED) == 0


def test_nothing_is_fetched_twice_by_two_routes_or_two_backfills(cli, archive, portal):
    for age in 5, 4:
        archive.add_day(days_ago(age), 3)
    source = archive.source(INDEX, SITEMAP)

    assert found(backfill(cli, source, 5, 5)) == [3]
    assert found(backfill(cli, source, 5, 4)) == [3, 3]

    assert {portal.count(post.path) for post in archive.posts} == {1}


def test_a_day_that_cannot_be_read_is_named_and_the_others_are_collected(cli, archive, portal):
    for age in 6, 5, 4:
        archive.add_day(days_ago(age), 2)
    archive.shows_times = False
    portal.fault(f"{INDEX}?date={days_ago(5)}&page=1", status(500))
    portal.fault(archive.posts[0].path, status(404))

    result = backfill(cli, archive.source(INDEX), 6, 4, code=1)

    assert (result["state"], found(result), result["days"][0]["teasers"]) == ("partial", [2, 0, 2], 1)
    assert str(days_ago(5)) in result["problems"][0]
    shown = cli("backfill", "antara", "--since", days_ago(6), "--until", days_ago(4), code=1).stdout
    assert f"Nothing was found for 1 day: {days_ago(5)}" in shown


def test_a_refusal_ends_the_crawl_at_once(cli, archive, portal):
    portal.fault(INDEX, status(403))

    assert "403" in backfill(cli, archive.source(INDEX), 30, 4, code=1)["problems"][0]
    assert portal.count(INDEX) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["kompas", "--since", "2026-08-01"], "no source 'kompas'"),
        (["antara", "--since", "1/8/2026"], "is not a day"),
        (["antara", "--since", "2026-08-02", "--until", "2026-08-01"], "--since must be"),
        (["antara", "--since", "2999-01-01"], "--since must be"),
        (["kabar", "--since", "2026-08-01"], "has only feeds"),
        (["antara"], "a first day"),
    ],
)
def test_a_wrong_request_is_explained(cli, archive, arguments, message):
    sources = [archive.source(INDEX), archive.source(FEED) | {"name": "kabar"}]
    cli.config.write_text(tomlkit.dumps({"sources": sources}))

    assert message in cli("backfill", *arguments, code=2).stderr


def watching(portal):
    hook = {"name": "hook", "type": "webhook", "url": f"{portal.url}/hook", "secret": SECRET}
    watchlist = {"name": "Jembatan", "query": "jembatan", "destinations": ["hook"]}
    return {"destinations": [hook], "watchlists": [watchlist]}


def test_it_raises_no_alert_and_stays_behind_fresh_news_until_a_feed_lists_the_article(
    database_url, archive, portal
):
    archive.add(ago(minutes=30))
    settings = {"fetch": FETCH, "sources": [archive.source(FEED, INDEX)], **watching(portal)}
    context = context_for(database_url, **settings)

    def rows(column):
        with context.database.read() as connection:
            return connection.scalars(select(column)).all()

    start_backfill(context, "Antara", days_ago(1), None)
    drain(context, Kind.CRAWL, Kind.FETCH)
    assert rows(jobs.c.priority) == [Priority.BACKFILL]
    drain(context, Kind.ANALYSE)
    assert (context.analysed, rows(deliveries.c.id), report(context).delay) == (1, [], None)

    prepare(context)
    drain(context, Kind.POLL, Kind.FETCH, Kind.ANALYSE)
    assert (len(rows(deliveries.c.id)), portal.count(archive.posts[0].path)) == (1, 1)


def test_cancelling_leaves_nothing_that_would_hide_articles_from_a_later_backfill(database_url, archive):
    archive.add_day(days_ago(4), 5)
    context = context_for(database_url, fetch=FETCH, sources=[archive.source(INDEX)])
    first = start_backfill(context, "antara", days_ago(4), days_ago(4))
    drain(context, Kind.CRAWL)
    assert start_backfill(context, "antara", days_ago(4), days_ago(4)).id == first.id

    assert cancel_backfill(context, first.id).state == "cancelled"
    drain(context)
    assert report(context).articles == 0

    second = start_backfill(context, "antara", days_ago(4), days_ago(4))
    drain(context)
    assert (backfill_progress(context, second.id).state, context.analysed) == ("done", 5)


def test_other_writers_and_visitors_get_in_while_a_long_listing_is_stored(database_url, archive, monkeypatch):
    archive.sitemap_length = 4 * intake.CHUNK
    archive.add_day(days_ago(4), archive.sitemap_length)
    monkeypatch.setattr(intake, "_WRITING_SECONDS", 0)
    context = context_for(database_url, fetch={"delay_seconds": 0.01}, sources=[archive.source(SITEMAP)])
    start_backfill(context, "antara", days_ago(4), days_ago(4))
    counts, site_was_free = set(), False

    with ThreadPoolExecutor(1) as pool:
        storing = pool.submit(drain, context, Kind.CRAWL)
        while not storing.done():
            with context.database.write() as connection:
                lock_intake(connection)
                counts.add(count := connection.scalar(select(func.count()).select_from(articles)))
                if 0 < count < archive.sitemap_length:
                    site_was_free |= bool(due_tasks(connection, Scope(), horizon=1))
            time.sleep(0.002)
    storing.result()

    assert counts & {intake.CHUNK, 2 * intake.CHUNK, 3 * intake.CHUNK}
    assert site_was_free


@pytest.mark.parametrize("route", [INDEX, LATEST, SITEMAP])
def test_days_before_the_end_of_the_archive_are_named(cli, archive, route):
    archive.add_day(days_ago(5), 2)

    result = backfill(cli, archive.source(route), 8, 5, code=1)

    assert (result["state"], found(result)) == ("partial", [0, 0, 0, 2])
    assert f"does not reach {days_ago(8)} to {days_ago(6)}" in result["problems"][0]


@pytest.mark.parametrize("route", [INDEX, LATEST, SITEMAP])
def test_a_quiet_first_day_is_not_the_end_of_the_archive(cli, archive, route):
    archive.add_day(days_ago(9), 3)
    archive.add_day(days_ago(5), 2)

    result = backfill(cli, archive.source(route), 6, 5)

    assert (result["state"], found(result)) == ("done", [0, 2])


def test_an_article_that_was_edited_after_the_period_is_found_by_its_place_in_the_sitemap(
    cli, archive, portal
):
    posts = [post for age in (9, 8, 7) for post in archive.add_day(days_ago(age), 5)]
    stamps = {post.path: post.published_at for post in posts} | {posts[7].path: ago(hours=9)}
    entries = "".join(
        f"<url><loc>{path}</loc><lastmod>{at.isoformat()}</lastmod></url>" for path, at in stamps.items()
    )
    portal.serve(SITEMAP, f"<urlset>{entries}</urlset>", "text/xml")

    assert found(backfill(cli, archive.source(SITEMAP), 8, 8)) == [5]


def test_an_index_on_which_no_link_is_recognized_points_to_the_selector(cli, archive, portal):
    portal.serve(INDEX, '<a href="/baca/banjir">Banjir</a>')

    assert "`links` selector" in backfill(cli, archive.source(INDEX), 8, 8, code=1)["problems"][-1]
