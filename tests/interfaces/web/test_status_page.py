"""The status page in Chromium: each button does only what it names, and nothing untrue is said."""

import ast
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ringkas.messages.language import LANGUAGES
from storage.queue import runs
from storage.queue.jobs import Kind
from storage.tables.work import jobs
from tests.support.archive import FEED, INDEX, ago, days_ago
from tests.support.browser import chromium, serving
from tests.support.portal import status
from tests.support.receivers import Receiver, deliver, news
from tests.support.store import add_articles, drain
from workers.actions.backfilling import start_backfill

ROOT = Path(__file__).parents[3]


@pytest.fixture
def database_url(cli):
    return cli.env["RINGKAS_DATABASE_URL"]


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page(locale="en-GB", java_script_enabled=False)


def open_status(page, client, query=""):
    page.goto(f"{client.base_url}/status{query}")


def rows(page, table):
    return page.get_by_role("region", name=table).get_by_role("row")


def test_a_refused_digest_is_shown_as_such_and_retried_apart_from_refused_pages(page, pipeline, portal):
    portal.fault(portal.add().path, status(403))
    portal.fault(portal.add().path, status(418))
    with Receiver() as receiver:
        receiver.answers.append((403, {}, "no"))
        pipeline.poll(destinations=[receiver.webhook()])
        context = pipeline.context
        add_articles(context, news(1))
        with context.database.write() as connection:
            runs.start(connection, "digest", {"destinations": ["hook"]}, "pagi")
        drain(context, Kind.RUN)
        deliver(context)

    with serving(context) as client:
        open_status(page, client)
        expect(page.locator("#runs")).to_contain_text(re.compile(r"queued for hook\s+hook\s+Parked"))
        assert not re.search(r"http_error|[Ss]ent to", page.locator("main").inner_text())
        webhook = rows(page, "Failures").filter(has_text="Deliver")
        expect(webhook).not_to_contain_text("portal")
        webhook.get_by_role("button").click()
        expect(page.get_by_role("status")).to_contain_text("1 revived")

    assert sorted(job.cause for job in pipeline.rows(jobs, parked=True)) == ["http_error", "refused"]


@pytest.mark.parametrize(("failing", "shown"), [(1, "Partly working"), (2, "Stopped")])
def test_ingestion_has_stopped_only_when_every_source_has(page, pipeline, portal, failing, shown):
    portal.add(), portal.add(publisher="tribun")
    for path in (FEED, "/rss")[:failing]:
        portal.fault(path, status(403))
    pipeline.poll()

    with serving(pipeline.context) as client:
        open_status(page, client)
        expect(page.locator(".figures dd").first).to_have_text(shown)
        page.get_by_role("button", name="Retry all").click()
        expect(page.locator(".figures dd").first).to_have_text(shown)


def test_a_batch_that_does_not_exist_is_not_announced(page, blank):
    open_status(page, blank, "?batch=999")

    expect(page.get_by_role("status")).to_have_count(0)


def test_each_gap_stays_until_it_is_dismissed(page, pipeline, archive, cli):
    for hours in 30, 20, 10:
        archive.add_between(25, ago(hours=hours), ago(hours=hours - 9))
        pipeline.poll([archive.source(FEED)])

    with serving(pipeline.context) as client:
        open_status(page, client)
        expect(page.locator(".notice")).to_contain_text("articles of 2 periods")
        rows(page, "Gaps in feeds").get_by_role("button", name="Dismiss").first.click()
        expect(page.locator(".notice")).to_contain_text("--dismiss 1")

        assert "no sitemap or index" in cli("status").stdout
        assert "no such unfilled gap" in cli("status", "--dismiss", 2, code=2).stderr
        assert cli.json("status", "--dismiss", 1)["gaps"] == []
        page.reload()
        expect(page.locator(".notice")).to_have_count(0)


def test_a_backfill_is_shown_and_cancelled(page, pipeline, archive):
    pipeline.poll([archive.source(FEED, INDEX)])
    archive.add_day(days_ago(4), 3)
    start_backfill(pipeline.context, "antara", days_ago(4), days_ago(4))
    drain(pipeline.context, Kind.CRAWL)

    with serving(pipeline.context) as client:
        open_status(page, client)
        expect(page.locator("#backfills")).to_contain_text(re.compile(r"Fetching pages\s*0 / 3"))
        page.locator("#backfills").get_by_role("button", name="Cancel").click()
        expect(page.locator("#backfills")).to_contain_text("Cancelled")


def test_every_cause_problem_and_kind_of_work_has_a_label():
    codes = {kind.value for kind in Kind}
    for path in [*(ROOT / "scraper").rglob("*.py"), *(ROOT / "workers").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = isinstance(node, ast.Call) and getattr(node.func, "id", None)
            if name in {"FetchError", "DeliveryError", "JobFailure", "Problem"}:
                codes.add(getattr(node.args[0], "value", None))
    codes = {code for code in codes if isinstance(code, str)}

    assert len(codes) > 30
    assert [code for code in codes if LANGUAGES["id"].term(code) == code] == []
