"""Watchlists in the browser and through the API, on both databases. All the articles are fiction."""

from contextlib import closing
from datetime import timedelta

import feedparser
import pytest
from lxml import html
from playwright.sync_api import expect

from storage.database.connection import now
from tests.support.browser import chromium, serving
from tests.support.newsroom import MARKUP
from tests.support.receivers import SECRET, news
from tests.support.store import add_articles, context_for

HOOK = {"name": "humas", "type": "webhook", "url": "http://127.0.0.1:9/", "secret": SECRET}
BBM = {"name": "BBM", "query": "Pertamina", "subject": "Pertamina", "rivals": ["Arunika"]}

expect.set_options(timeout=30_000)


@pytest.fixture
def client(database_url):
    context = context_for(database_url, destinations=[HOOK])
    with closing(context.database), serving(context) as client:
        client.context = context
        client.ids = add_articles(
            context,
            *(news(n, published_at=now() - timedelta(days=n)) for n in range(3)),
            news(4, "Arunika", published_at=now() - timedelta(days=1)),
        )
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, client):
    with closing(
        browser.new_page(base_url=str(client.base_url), locale="en-GB", java_script_enabled=False)
    ) as page:
        yield page


def counts(client):
    """How many articles the chart, the feed, the digest and the report have."""
    report = client.get("/api/report?watchlist=BBM").json()["total"]
    (digest,) = html.fromstring(client.get("/watchlists/BBM").text).xpath("//main//a[.='Digest']/@href")
    return {
        client.get("/api/watchlists/BBM").json()["volume"]["total"],
        len(feedparser.parse(client.get("/api/watchlists/BBM/feed").content).entries),
        len(client.get(f"/api{digest}").json()["stories"]),
        report["articles"] + report["passing"],
    }


def test_a_search_is_saved_edited_paused_and_deleted(page, client):
    page.goto("/?q=Pertamina&source=antara&since=7d")
    page.get_by_role("link", name="Save as a watchlist").click()
    page.get_by_label("Watchlist name").fill("BBM & gas?")
    page.get_by_label("Rivals").fill("Arunika\n\nShell OR BP")
    page.get_by_label("Each story's first negative article").check()
    page.get_by_label("Report 1").select_option("Every Monday")
    page.get_by_role("button", name="Save the watchlist").click()
    expect(page.get_by_role("alert")).to_have_text("A scheduled report needs destinations")
    page.get_by_label("humas (webhook)").check()
    page.get_by_role("button", name="Save the watchlist").click()
    expect(page.locator(".sent")).to_contain_text("Report: Every Monday, 07:00")

    (saved,) = client.get("/api/watchlists").json()
    assert (saved["filters"]["sources"], saved["filters"]["since"]) == (["antara"], None)
    assert (saved["rivals"], saved["only_negative"]) == (["Arunika", "Shell OR BP"], True)

    page.get_by_role("button", name="Pause").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Judge tone towards").fill("Pertamina")
    page.get_by_role("button", name="Save the watchlist").click()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    (edited,) = client.get("/api/watchlists").json()
    assert edited == saved | {"paused": True, "subject": "Pertamina", "version": edited["version"]}

    page.get_by_role("link", name="Edit").click()
    page.get_by_text("Delete this watchlist").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("No watchlists yet")).to_be_visible()


def test_an_edit_replaces_a_colleagues_only_after_a_warning(page, client):
    first = client.post("/api/watchlists", json=BBM).json()["version"]
    page.goto("/watchlists/BBM/edit")
    page.get_by_label("Rivals").fill("Shell")
    client.patch("/api/watchlists/BBM", json={"paused": True})
    assert client.patch("/api/watchlists/BBM", json={"rivals": ["Vivo"], "version": first}).is_success
    assert client.patch("/api/watchlists/BBM", json={"rivals": ["BP"], "version": first}).status_code == 422

    page.get_by_role("button", name="Indonesia").click()
    page.get_by_role("button", name="English").click()
    page.get_by_role("button", name="Save the watchlist").click()
    expect(page.get_by_role("alert")).to_contain_text("Someone else changed")
    assert client.get("/api/watchlists").json()[0]["rivals"] == ["Vivo"]

    page.get_by_role("button", name="Save the watchlist").click()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert client.get("/api/watchlists").json()[0]["rivals"] == ["Shell"]


def test_marks_and_corrections_reach_every_count_and_are_undone(page, client):
    client.post("/api/watchlists", json=BBM)
    page.goto("/watchlists/BBM")
    marked, corrected = (page.locator(f"#article-{one}") for one in client.ids[1:3])
    marked.get_by_role("button", name="Mark irrelevant").click()
    expect(marked).to_contain_text("Irrelevant")
    assert counts(client) == {2}
    marked.get_by_role("button", name="Undo").click()
    expect(marked).to_contain_text("Mark irrelevant")
    assert counts(client) == {3}

    def tones():
        return client.get("/api/report?watchlist=BBM").json()["total"]["tones"]

    before = tones()
    corrected.get_by_text("Correct the tone").click()
    corrected.get_by_label("Your name").fill("Ani")
    corrected.get_by_role("button", name="Negative").click()
    expect(corrected).to_contain_text("Ani set the tone towards Pertamina to negative.")
    assert tones()["negatif"] == before["negatif"] + 1
    page.locator(".figures div", has_text="Negative").get_by_role("link").click()
    expect(page.locator("article.card")).to_have_count(tones()["negatif"])
    corrected.get_by_role("button", name="Undo").click()
    expect(corrected).not_to_contain_text("Ani")
    assert tones() == before


@pytest.mark.parametrize("subject", [None, "Pertamina"])
def test_each_figure_equals_what_it_links_to(client, subject):
    client.post("/api/watchlists", json=BBM | {"subject": subject})
    client.post("/api/watchlists/BBM/marks", json={"article_id": client.ids[1]})
    page = html.fromstring(client.get("/watchlists/BBM").text)
    figures = [(a.get("href"), a.text.split()[-1]) for a in page.xpath("//dd/a | //*[@id='hits']/ul//a")]
    figures += [(a.get("href"), a.getnext().getnext().text) for a in page.xpath("//*[@class='bars']/a")]
    figures += [(a.get("href"), a.text_content().split()[-1]) for a in page.xpath("//svg/a")]

    assert len(figures) > 11
    for link, figure in figures:
        assert (link, len(html.fromstring(client.get(link).text).find_class("card"))) == (link, int(figure))


def test_a_sudden_rise_is_shown_with_its_message_and_its_articles(client):
    client.post(
        "/api/watchlists", json=BBM | {"spike_alerts": True, "alerts": False, "destinations": ["humas"]}
    )
    add_articles(client.context, *map(news, range(5, 10)))
    page = html.fromstring(client.get("/watchlists/BBM").text)

    assert "[BBM] Sudden rise: 6 articles in 6 hours, against the usual 1.0" in page.text_content()
    (link,) = page.xpath("//a[.='Sudden rise']/@href")
    assert len(html.fromstring(client.get(link).text).find_class("card")) == 6


def test_the_next_page_skips_nothing_after_a_mark(client):
    client.post("/api/watchlists", json=BBM)
    first, second, _, _ = client.ids
    reply = client.post(f"/watchlists/BBM/articles/{first}/mark?limit=1", follow_redirects=True)
    (link,) = html.fromstring(reply.text).xpath("//a[@rel='next']/@href")
    assert [one.get("id") for one in html.fromstring(client.get(link).text).find_class("card")] == [
        f"article-{second}"
    ]


def test_the_form_keeps_what_it_cannot_express(client):
    keys = {"digest": "0 7,17 * * *", "digest_since": "2d", "max_age_hours": 48, "destinations": ["humas"]}
    keys |= {"filters": {"dated": True, "topics": ["ekonomi", "hukum"]}, "rivals": [MARKUP.replace("(", "")]}
    saved = client.post("/api/watchlists", json=BBM | keys).json()
    form = html.fromstring(client.get("/watchlists/BBM/edit").text).forms[0]
    sent = {name: [value for one, value in form.form_values() if one == name] for name in form.fields}

    assert client.post(form.action, data=sent).status_code == 303
    assert client.get("/api/watchlists").json() == [saved]


def test_the_api_edits_watchlists_and_never_their_destinations(client):
    assert client.post("/api/watchlists", json=BBM | {"destinations": [HOOK]}).status_code == 422
    assert client.post("/api/watchlists", json=BBM | {"destinations": ["humas"]}).status_code == 201
    changed = client.patch("/api/watchlists/BBM", json={"paused": True}).json()
    assert (changed["paused"], changed["subject"], changed["destinations"]) == (True, "Pertamina", ["humas"])

    client.context.settings = client.context.settings.model_copy(update={"destinations": ()})
    for path in "/watchlists", "/watchlists/BBM", "/watchlists/BBM/edit", "/status":
        assert "no longer in the settings" in client.get(path).text
    assert [client.delete("/api/watchlists/BBM").status_code for _ in range(2)] == [204, 404]
