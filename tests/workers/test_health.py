from datetime import UTC, datetime, timedelta

from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import update

from storage.database.connection import now
from storage.queue.jobs import Kind
from storage.tables.articles import articles
from storage.tables.sources import feeds, sites
from storage.tables.work import jobs
from tests.support.portal import made_up_text, status
from tests.support.store import add_articles, context_for, drain
from workers.engine.tick import prepare
from workers.health.metrics import render_metrics
from workers.health.report import report


def backdate(context, column, **period):
    with context.database.write() as connection:
        connection.execute(update(column.table).values({column: now() - timedelta(**period)}))


def test_a_healthy_pipeline_has_no_problem_and_a_delay(pipeline, portal):
    portal.add()
    pipeline.poll()

    health = report(pipeline.context)

    assert (health.ok, health.problems, [source.state for source in health.sources]) == (True, [], ["ok"])
    assert 60 <= health.delay.median_seconds < 600


def test_a_store_that_was_never_polled_is_not_ok(database_url):
    health = report(context_for(database_url, sources=[{"name": "antara"}]))

    assert (health.ok, [problem.code for problem in health.problems]) == (False, ["not_started"])


def test_overdue_polls_mean_that_ingestion_has_stopped(pipeline, portal):
    portal.add()
    pipeline.poll()
    backdate(pipeline.context, jobs.c.due_at, hours=3)
    assert not pipeline.problems()  # the site was visited just now, so it is only busy

    backdate(pipeline.context, sites.c.free_at, hours=3)

    assert pipeline.problems()["stalled"].stopped
    assert "3 hours" in pipeline.problems()["stalled"].message


def test_waiting_analysis_means_that_it_has_stopped(context):
    add_articles(context, {"text": "Harga beras naik."}, analyse=False)
    backdate(context, jobs.c.due_at, hours=1)

    assert [problem.code for problem in report(context).problems] == ["analysis_stalled"]


def test_feeds_that_answer_with_nothing_new_are_noticed(pipeline, portal):
    portal.add()
    pipeline.poll()
    backdate(pipeline.context, articles.c.stored_at, days=3)
    assert not pipeline.problems()  # as when another source stores its new items first

    backdate(pipeline.context, feeds.c.newest_item_at, days=3)

    assert pipeline.problems()["silent"].stopped


def test_a_blocked_feed_stops_its_source(pipeline, portal):
    portal.add()
    portal.fault("/rss/terkini.xml", status(403))
    pipeline.poll()

    problem = pipeline.problems()["blocked"]
    assert problem.stopped
    assert "403" in problem.message


def test_a_stale_feed_is_named(pipeline, portal):
    portal.add(published_at=datetime.now(UTC) - timedelta(days=90))
    pipeline.poll()

    assert "90 days old" in pipeline.problems()["stale"].message


def test_a_feed_that_turned_over_between_polls_is_reported(pipeline, portal):
    for _ in range(20):
        portal.add()
    pipeline.poll()
    assert not pipeline.problems()
    portal.listings["/rss/terkini.xml"].clear()
    for _ in range(20):
        portal.add(published_at=now())

    pipeline.poll()

    assert set(pipeline.problems()) == {"overflowed"}


def test_selectors_that_stopped_matching_are_reported(pipeline, portal):
    post = portal.add()
    body = "".join(f"<p>{paragraph}</p>" for paragraph in made_up_text(post.id))
    portal.serve(
        post.path, f"<html><title>{post.title}</title><article><h1>{post.title}</h1>{body}</article>"
    )

    assert [article["content"] for article in pipeline.poll()] == ["full"]
    assert "generic extraction" in pipeline.problems()["selectors"].message


def test_metrics_hold_what_status_does(pipeline, portal):
    portal.add()
    portal.fault(portal.add().path, status(404))
    pipeline.poll()

    families = text_string_to_metric_families(render_metrics(report(pipeline.context)).decode())
    samples = {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}

    assert samples["ringkas_ok",] == 1
    assert samples["ringkas_articles",] == 2
    assert samples["ringkas_parked", "gone", "fetch"] == 1
    assert samples["ringkas_backlog", "analyse"] == 0
    assert samples["ringkas_delay_seconds", "50"] <= samples["ringkas_delay_seconds", "95"]
    assert samples["ringkas_gaps", "antara", "unfilled"] == 0


def test_a_portal_that_asks_for_a_long_rest_stops_its_source(pipeline, portal):
    portal.fault(portal.add().path, status(503, retry_after=86_400))
    pipeline.poll()

    assert pipeline.problems()["resting"].stopped


def test_analysis_that_crashes_on_everything_has_stopped(pipeline, portal, monkeypatch):
    monkeypatch.setattr("workers.stages.analyse.saving.analyse", None)
    for _ in range(3):
        portal.add()
    pipeline.poll()
    backdate(pipeline.context, articles.c.fetched_at, hours=1)

    assert pipeline.problems()["unanalysed"].stopped


def test_fresh_articles_that_wait_for_their_turn_fail_the_check(database_url, portal):
    portal.add()
    context = context_for(
        database_url, sources=[{"name": "antara", "feeds": portal.feeds(), "delay_seconds": 0}]
    )
    prepare(context)
    drain(context, Kind.POLL)
    backdate(context, jobs.c.due_at, hours=1)

    health = report(context)

    assert (health.ok, health.ingestion, [one.code for one in health.problems]) == (
        False,
        "impaired",
        ["behind"],
    )


def test_feeds_that_would_take_most_of_a_sites_requests_are_reported(pipeline, portal):
    portal.add()
    pipeline.poll()
    sources = [{"name": "antara", "feeds": portal.feeds(), "delay_seconds": 20}]

    (problem,) = report(context_for(pipeline.database_url, sources=sources)).problems

    assert "polls need 67% of the requests" in problem.message


def test_one_error_page_among_whole_articles_is_a_problem(pipeline, portal):
    posts = [portal.add() for _ in range(5)]
    portal.fault(posts[0].path, lambda asked: asked.reply("<title>Halaman tidak ditemukan</title>"))
    pipeline.poll()

    problem = pipeline.problems()["teasers"]

    assert "1 article" in problem.message
    assert not problem.stopped
