import pytest

from interfaces.demo.listings import render_feed
from interfaces.demo.server import XML
from storage.database.connection import now
from storage.ingestion import feeds, health
from storage.queue import jobs
from storage.queue.jobs import Kind
from tests.support.archive import FEED, SITEMAP, ago
from tests.support.store import context_for, drain
from workers.engine.standalone import ingest_once
from workers.health.report import report


@pytest.fixture
def following(database_url, archive):
    archive.add(ago(hours=2))
    context = context_for(database_url, fetch={"delay_seconds": 0}, sources=[archive.source(FEED, SITEMAP)])
    ingest_once(context)
    return context


def check_sitemap(context):
    """Poll the feed, then the sitemap. Returns the sitemap's priority and seconds until its next poll."""
    ingest_once(context)
    with context.database.write() as connection:
        jobs.make_due(connection, Kind.POLL)
    drain(context)
    with context.database.read() as connection:
        (state,) = [one for one in health.feed_states(connection) if one.url.endswith(SITEMAP)]
    return state.priority, (state.due_at - now()).total_seconds()


def test_a_sitemap_that_repeats_its_feed_is_checked_rarely(following, archive, portal):
    archive.add(ago(hours=1))

    priority, wait = check_sitemap(following)

    assert (priority, portal.count(SITEMAP)) == (feeds.STANDBY, 2)
    assert wait > 3500


def test_a_sitemap_that_lists_more_than_its_feed_is_polled_regularly(following, archive, portal):
    frozen = render_feed(archive.posts, portal.url)
    portal.fault(FEED, lambda asked: asked.reply(frozen, content_type=XML))
    archive.add(ago(hours=1))

    priority, wait = check_sitemap(following)
    assert (priority, report(following).articles) == (feeds.SUPPLEMENT, 2)
    assert wait <= following.settings.fetch.max_poll_seconds

    archive.add(ago(minutes=1))
    ingest_once(following)
    assert report(following).articles == 3
