import shutil
from datetime import timedelta

import pytest

from ringkas.topics.classifier import SHIPPED
from storage.database.connection import now
from storage.queue import jobs as queue
from storage.tables.sources import sites
from storage.tables.work import jobs
from tests.support.portal import status
from tests.support.store import drain
from workers.ingestion.retries import PARK_AFTER


def fail_until_parked(pipeline):
    pipeline.poll()
    for _ in range(PARK_AFTER - 1):
        assert pipeline.articles() == []
        pipeline.wait(minutes=1)


def test_a_passing_failure_is_retried_and_leaves_no_trace(pipeline, portal):
    portal.fault(portal.add().path, status(500), times=1)

    assert pipeline.poll() == []
    pipeline.wait(seconds=5)

    assert [article["content"] for article in pipeline.articles()] == ["full"]
    assert pipeline.rows(jobs, kind="fetch") == []


def test_a_page_that_keeps_failing_is_parked_with_its_cause_and_its_teaser(pipeline, portal):
    portal.fault(portal.add().path, status(500))

    fail_until_parked(pipeline)

    (job,) = pipeline.rows(jobs, kind="fetch")
    assert (job.parked, job.cause) == (True, "server_error")
    assert [article["teaser_reason"] for article in pipeline.articles()] == ["server_error"]


@pytest.mark.parametrize(("code", "hours"), [(503, 48), (404, 3)])
def test_an_outage_of_hours_parks_nothing_for_good(pipeline, portal, code, hours):
    post = portal.add()
    portal.fault(post.path, status(code))
    pipeline.poll()
    for _ in range(hours):
        pipeline.wait(hours=1)

    portal.mend(post.path)
    pipeline.wait(hours=6)

    assert [article["content"] for article in pipeline.articles()] == ["full"]


def test_a_page_that_is_gone_is_given_up_until_a_person_retries_it(pipeline, portal):
    post = portal.add()
    portal.fault(post.path, status(404))
    pipeline.poll()
    for _ in range(10):
        pipeline.wait(days=1)
    assert portal.count(post.path) == 5

    portal.mend(post.path)
    with pipeline.context.database.write() as connection:
        assert queue.retry_failed(connection, causes=["timeout"]) == 0
        assert queue.retry_failed(connection, causes=["gone"], source="antara") == 1
    drain(pipeline.context)

    assert [article["content"] for article in pipeline.articles()] == ["full"]


def test_retry_after_rests_the_whole_site_and_costs_the_others_nothing(pipeline, portal):
    posts = [portal.add() for _ in range(3)]
    for post in posts:
        portal.fault(post.path, status(429, retry_after=600), times=1)

    pipeline.poll()

    assert sum(portal.count(post.path) for post in posts) == 1
    assert sorted(job.failures for job in pipeline.rows(jobs, kind="fetch")) == [0, 0, 1]
    assert max(site.free_at for site in pipeline.rows(sites) if site.name) > now() + timedelta(seconds=590)


def test_a_failing_feed_is_never_parked(pipeline, portal):
    portal.add()
    portal.fault("/rss/terkini.xml", status(500), times=10)

    for _ in range(10):
        assert pipeline.poll() == []
    assert pipeline.problems()["feed_failing"].stopped

    assert len(pipeline.poll()) == 1
    assert not pipeline.problems()


def test_articles_wait_out_a_topic_model_that_has_gone_missing(pipeline, portal, tmp_path):
    portal.add()
    assert pipeline.poll(analysis={"topic_model": tmp_path / "own.npz"}) == []
    assert pipeline.problems()["model"].stopped

    shutil.copy(SHIPPED, tmp_path / "own.npz")
    pipeline.wait(minutes=2)

    assert len(pipeline.articles()) == 1


def test_one_404_at_the_end_of_an_outage_is_not_final(pipeline, portal):
    post = portal.add()
    portal.fault(post.path, status(503))
    fail_until_parked(pipeline)
    portal.fault(post.path, status(404), times=1)

    for _ in range(2):
        pipeline.wait(hours=1)

    assert [article["content"] for article in pipeline.articles()] == ["full"]


def test_pages_that_wait_survive_the_renaming_of_their_source(pipeline, portal):
    portal.fault(portal.add().path, status(500), times=1)
    pipeline.poll()

    pipeline.poll([{"name": "Antara News", "publisher": "antara", "feeds": portal.feeds()}])
    pipeline.wait(minutes=1)

    assert [article["content"] for article in pipeline.articles()] == ["full"]
