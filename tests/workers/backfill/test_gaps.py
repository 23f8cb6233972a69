from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import update

from interfaces.demo.listings import render_news_sitemap
from ringkas.text.dates import WIB
from scraper.listings.items import Item
from storage.ingestion.feeds import Feed
from storage.tables.backfills import backfills
from storage.tables.sources import feeds
from tests.support.archive import FEED, INDEX, LATEST, SITEMAP, ago, days_ago
from tests.support.portal import status
from workers.actions.backfilling import dismiss_gaps
from workers.actions.operating import retry_failed
from workers.engine.tick import prepare
from workers.health.report import report
from workers.ingestion.overflow import find_gap, newest_first


def after_downtime(pipeline, archive, *routes, missed=45, before_restart=lambda: None):
    """Poll, publish more than the feed holds over 30 hours, and poll again. Returns the gaps."""
    source = archive.source(FEED, *routes)
    archive.add_between(20 - len(archive.pinned), ago(hours=40), ago(hours=31))
    pipeline.poll([source])
    archive.add_between(missed, ago(hours=31), ago(hours=1))
    before_restart()
    pipeline.poll([source])
    return report(pipeline.context).gaps


def assert_each_is_whole_and_was_fetched_once(pipeline, archive):
    whole = {article["url"] for article in pipeline.articles() if article["content"] == "full"}
    assert whole == set(map(archive.portal.link, archive.posts))
    assert {archive.portal.count(post.path) for post in archive.posts} == {1}


@pytest.mark.parametrize("route", [SITEMAP, INDEX, LATEST])
def test_a_gap_behind_a_pinned_item_is_recorded_and_filled(pipeline, archive, route):
    archive.pinned = [archive.add(ago(days=4))]

    (gap,) = after_downtime(pipeline, archive, route)

    assert (gap.state, gap.since, gap.until) == (
        "filled",
        *(archive.posts[n].published_at for n in (19, -19)),
    )
    assert_each_is_whole_and_was_fetched_once(pipeline, archive)
    assert not pipeline.problems()


def test_a_gap_is_found_in_a_feed_that_is_mostly_pinned(pipeline, archive):
    archive.pinned = archive.add_between(12, ago(days=5), ago(days=4))[::-1]

    (gap,) = after_downtime(pipeline, archive, SITEMAP)

    assert gap.state == "filled"
    assert_each_is_whole_and_was_fetched_once(pipeline, archive)


def test_a_quiet_dated_index_is_read_for_the_days_since_its_last_poll(pipeline, archive):
    pipeline.poll([archive.source(INDEX)])
    with pipeline.context.database.write() as connection:
        connection.execute(update(feeds).values(read_at=archive.add_day(days_ago(3), 2)[0].published_at))
    archive.add_day(days_ago(2), 3)
    archive.add_day(days_ago(1), 3)

    pipeline.poll([archive.source(INDEX)])

    assert_each_is_whole_and_was_fetched_once(pipeline, archive)
    assert not pipeline.problems()


@pytest.mark.parametrize(("days_later", "gaps"), [(1, []), (4, ["filled"])])
def test_daily_sitemaps_that_came_and_went_unread_are_a_gap(pipeline, archive, portal, days_later, gaps):
    def publish(ages):
        for day in map(days_ago, ages):
            portal.serve(
                f"/news-{day}.xml", render_news_sitemap(archive.add_day(day, 3), portal.url), "text/xml"
            )
        entries = "".join(f"<sitemap><loc>/news-{day}.xml</loc></sitemap>" for day in archive.days)
        portal.serve(SITEMAP, f"<sitemapindex>{entries}</sitemapindex>", "text/xml")
        pipeline.poll([archive.source(SITEMAP)])

    publish([6, 5])
    publish(range(4, 4 - days_later, -1))

    assert [gap.state for gap in report(pipeline.context).gaps] == gaps
    assert_each_is_whole_and_was_fetched_once(pipeline, archive)


def freeze_sitemap(archive):
    """It lists only the start of the gap."""
    archive.portal.serve(SITEMAP, render_news_sitemap(archive.posts[:25], archive.portal.url), "text/xml")


def test_the_index_is_read_when_the_sitemap_has_frozen(pipeline, archive):
    (gap,) = after_downtime(pipeline, archive, SITEMAP, INDEX, before_restart=lambda: freeze_sitemap(archive))

    assert gap.state == "filled"
    assert_each_is_whole_and_was_fetched_once(pipeline, archive)


@pytest.mark.parametrize("catches_up", [True, False])
def test_a_sitemap_that_lags_is_waited_for(pipeline, archive, portal, catches_up):
    (gap,) = after_downtime(pipeline, archive, SITEMAP, before_restart=lambda: freeze_sitemap(archive))
    assert gap.state == "filling"
    if catches_up:
        portal.fault(SITEMAP, archive.sitemap)
    with pipeline.context.database.write() as connection:
        connection.execute(update(backfills).values(started_at=ago(hours=6)))

    pipeline.wait(hours=1)

    if catches_up:
        assert_each_is_whole_and_was_fetched_once(pipeline, archive)
    assert set(pipeline.problems()) == (set() if catches_up else {"overflowed"})


@pytest.mark.parametrize(
    ("failing", "page", "reason"),
    [
        ("&page=1", "<p>Situs sedang sibuk.</p>", "links to no article"),
        ("&page=2", "<p>Situs sedang sibuk.</p>", "the page before links to it"),
        ("&page=2", "<title>Just a moment...</title><p>Wait.</p>", "challenge page"),
    ],
)
def test_an_error_page_in_an_index_is_not_its_end(pipeline, archive, portal, failing, page, reason):
    def index(request):
        return request.reply(page) if f"{days_ago(1)}{failing}" in request.path else archive.index(request)

    archive.add_day(days_ago(2), 20)
    pipeline.poll([archive.source(FEED, INDEX)])
    archive.add_day(days_ago(1), 50)
    archive.add(ago())
    portal.fault(INDEX, index)

    pipeline.poll([archive.source(FEED, INDEX)])
    for _ in range(4):
        pipeline.wait(minutes=1)

    assert reason in pipeline.problems()["overflowed"].message


def test_a_link_to_a_next_page_on_the_last_one_is_no_failure(pipeline, archive):
    archive.endless_pager = True
    archive.add_day(days_ago(2), 21)
    pipeline.poll([archive.source(FEED, INDEX)])
    archive.add_day(days_ago(1), 50)

    pipeline.poll([archive.source(FEED, INDEX)])

    assert [gap.state for gap in report(pipeline.context).gaps] == ["filled"]


def test_an_index_without_times_is_read_back_to_the_articles_that_are_stored(pipeline, archive):
    archive.shows_times = False

    (gap,) = after_downtime(pipeline, archive, LATEST)

    assert gap.state == "filled"
    assert_each_is_whole_and_was_fetched_once(pipeline, archive)


@pytest.mark.parametrize("lastmod", ["", "<lastmod>{:%Y-%m-%d}</lastmod>"], ids=["no dates", "days only"])
def test_a_sitemap_without_times_fills_a_gap(pipeline, archive, portal, lastmod):
    def sitemap(request):
        entries = "".join(
            f"<url><loc>{portal.link(post)}</loc>{lastmod.format(post.published_at.astimezone(WIB))}</url>"
            for post in archive.posts
        )
        request.reply(f"<urlset>{entries}</urlset>", content_type="application/xml")

    portal.fault(SITEMAP, sitemap)

    (gap,) = after_downtime(pipeline, archive, SITEMAP)

    assert gap.state == "filled"
    assert_each_is_whole_and_was_fetched_once(pipeline, archive)


def test_the_index_is_read_when_the_sitemap_falls_short(pipeline, archive):
    archive.sitemap_length = 30

    (gap,) = after_downtime(pipeline, archive, SITEMAP, INDEX)

    assert gap.state == "filled"
    assert_each_is_whole_and_was_fetched_once(pipeline, archive)


def test_a_gap_that_was_filled_only_in_part_stays_until_it_is_dismissed(pipeline, archive):
    archive.sitemap_length = 30

    (gap,) = after_downtime(pipeline, archive, SITEMAP)

    assert (gap.state, len(pipeline.articles())) == ("unfilled", 50)
    pipeline.poll([archive.source(FEED, SITEMAP)])
    assert "goes back that far" in pipeline.problems()["overflowed"].message
    assert dismiss_gaps(pipeline.context, [gap.id]) == 1
    assert not pipeline.problems()


def test_a_gap_is_filled_once_the_source_is_given_an_index(pipeline, archive):
    (gap,) = after_downtime(pipeline, archive)
    assert "no sitemap or index" in gap.reason

    pipeline.poll([archive.source(FEED, INDEX)])

    assert_each_is_whole_and_was_fetched_once(pipeline, archive)
    assert not pipeline.problems()


def test_filling_outlasts_an_outage_of_the_archive(pipeline, archive, portal):
    (gap,) = after_downtime(pipeline, archive, INDEX, before_restart=lambda: portal.fault(INDEX, status(500)))
    assert (gap.state, set(pipeline.problems())) == ("filling", {"filling"})

    portal.fault(INDEX, archive.index)
    pipeline.wait(minutes=1)

    assert_each_is_whole_and_was_fetched_once(pipeline, archive)


@pytest.mark.parametrize("route", [SITEMAP, LATEST])
@pytest.mark.parametrize("fault", ["error", "links"])
def test_a_second_route_is_polled_only_while_the_feed_fails(pipeline, archive, portal, route, fault):
    source = archive.source(FEED, route)
    archive.add(ago(minutes=9))
    pipeline.poll([source])
    assert portal.count(route) == (route == SITEMAP)  # its first check

    archive.add(ago(minutes=5))
    if fault == "error":
        portal.fault(FEED, status(500))
    else:
        portal.serve(
            FEED, f"<rss><channel><item><title>Judul</title><link>{portal.url}/</link></item></channel></rss>"
        )
    assert len(pipeline.poll([source])) == 2
    assert report(pipeline.context).ok

    portal.fault(FEED, archive.feed)
    pipeline.poll([source])
    pipeline.poll([source])  # in the first round, the sitemap may be read before the feed recovers
    reads = portal.count(route)
    pipeline.poll([source])
    assert portal.count(route) == reads


def test_a_failing_feed_stays_so_through_a_retry_and_new_settings_until_a_poll_succeeds(
    pipeline, archive, portal
):
    archive.add(ago(minutes=9))
    pipeline.poll([archive.source(FEED)])
    portal.fault(FEED, status(403))
    pipeline.poll([archive.source(FEED)])
    context = pipeline.context

    assert retry_failed(context) == 1
    assert not report(context).ok
    fetch = context.settings.fetch.model_copy(update={"user_agent": "AgreedBot/1.0"})
    prepare(replace(context, settings=context.settings.model_copy(update={"fetch": fetch})))
    assert not report(context).ok

    portal.fault(FEED, archive.feed)
    pipeline.poll([archive.source(FEED)])
    assert not pipeline.problems()


START = ago(days=2)


def listing(newest, pinned, dated, sorted_in):
    """A feed of 20 items. Item `n` was published `n` minutes after the start."""
    numbers = [*pinned, *(n for n in range(newest, 0, -1) if n not in pinned)][:20]
    times = {n: START + timedelta(minutes=n) if dated else None for n in numbers}
    ordered = sorted(numbers, reverse=True) if sorted_in else numbers
    return newest_first([Item(f"/{n}", (str(n),), "", "", times[n], None, None, False) for n in ordered])


@given(st.integers(0, 400), st.sets(st.integers(1, 100), max_size=3), st.booleans())
def test_a_gap_is_found_whenever_an_item_was_missed_and_never_when_most_remain(published, pinned, dated):
    before, after = (listing(newest, sorted(pinned), dated, False) for newest in (100, 100 + published))
    read_at = START + timedelta(minutes=100)
    seen = dict.fromkeys((item.keys[0] for item in before), "")
    feed = Feed(1, "kabar", "/rss", "kabar", None, 0, None, None, seen, 60, read_at, read_at, 0, False)
    missed = set(range(101, 101 + published)) - {int(item.keys[0]) for item in after}

    gap = find_gap(feed, after)

    if missed:
        assert (
            gap[0]
            <= START + timedelta(minutes=min(missed))
            <= START + timedelta(minutes=max(missed))
            <= (gap[1] if dated else ago())
        )
    elif published < 20 - len(pinned):
        assert gap is None


def test_the_latest_item_does_not_hide_a_gap_when_it_is_pinned_and_sorted_in_by_its_date():
    read_at = START + timedelta(minutes=100)
    seen = dict.fromkeys((item.keys[0] for item in listing(100, [100], True, True)), "")
    feed = Feed(1, "kabar", "/rss", "kabar", None, 0, None, None, seen, 60, read_at, read_at, 0, False)

    assert find_gap(feed, listing(140, [100], True, True))
    assert not find_gap(feed, listing(119, [], True, True))
