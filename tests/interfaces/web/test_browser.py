"""What a person does, in Chromium. Scripts are off wherever the test needs none of its own."""

import pytest
from playwright.sync_api import expect

import ringkas
from tests.support.browser import serving
from tests.support.newsroom import RICE, pages
from tests.support.store import add_articles, context_for

expect.set_options(timeout=30_000)


@pytest.mark.slow
def test_every_page_fits_a_phone_loads_nothing_from_elsewhere_and_labels_its_fields(visit, site, blank):
    for client, paths in (site, site.pages), (blank, pages(0, 0)[0]):
        page = visit(client, viewport={"width": 360, "height": 700}, locale="id-ID", java_script_enabled=True)
        complaints, asked = [], []
        page.on("console", lambda message, kept=complaints: kept.append(message.text))
        page.on("request", lambda request, kept=asked: kept.append(request.url))
        for path in paths:
            assert page.goto(path).ok
            width, headings, unlabelled = page.evaluate(
                """[document.documentElement.scrollWidth, document.querySelectorAll('h1').length,
                [...document.querySelectorAll('input:not([type=hidden]), select, textarea')]
                    .filter(field => !field.labels.length && !field.ariaLabel).length]"""
            )
            assert (path, width, headings, unlabelled) == (path, 360, 1, 0)
        assert complaints == []
        assert all(url.startswith(f"{client.base_url}/") for url in asked)


def test_the_page_is_dark_in_the_dark(visit, site):
    def brightness(scheme):
        page = visit(site, color_scheme=scheme, java_script_enabled=True)
        return page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")

    assert brightness("dark") < 50 < 200 < brightness("light")


def test_searching_and_reading_by_keyboard_alone(visit, site):
    page = visit(site)
    for key in "Tab", "Enter", "Tab":  # past the menu, to the search box
        page.keyboard.press(key)
    page.keyboard.type("Arunika")
    page.keyboard.press("Enter")
    expect(page.locator(".card")).to_have_count(2)

    page.locator(".card h3 a").first.press("Enter")

    expect(page.locator("h1")).to_contain_text("Arunika")
    expect(page.locator(".body mark")).to_have_count(3)


def test_a_filter_is_applied_and_taken_off(visit, site):
    page = visit(site, "/?q=Arunika")
    page.get_by_text("Filters", exact=True).click()
    page.locator("select[name=source]").select_option("tribun")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".card")).to_have_count(1)

    page.get_by_role("link", name="Source: tribun").click()

    expect(page.locator(".card")).to_have_count(2)


def test_the_language_follows_the_browser_until_it_is_switched(visit, site):
    page = visit(site, "/?q=Arunika", locale="id-ID")
    expect(page.get_by_role("button", name="Cari")).to_be_visible()

    page.get_by_role("link", name="English").click()
    expect(page.get_by_role("searchbox", name="Search")).to_have_value("Arunika")
    page.get_by_label("Main menu").get_by_role("link", name="Digest").click()

    expect(page.locator("h1")).to_have_text("Digest")


def test_a_topic_is_corrected_and_the_correction_undone(visit, blank):
    add_articles(blank.context, RICE)
    page = visit(blank, "/articles/1")
    page.get_by_text("Correct the topic").click()
    page.get_by_label("The right topic").select_option("politik")
    page.get_by_label("Your name").fill("Dé Ayu")
    page.get_by_role("button", name="Save the topic").click()
    expect(page.get_by_text("Dé Ayu set the topic to Politics.")).to_be_visible()
    expect(page.get_by_label("Your name")).to_have_value("Dé Ayu")
    assert page.request.get("/evaluation/topics").text().count('class="confusion"') == 1

    page.get_by_role("button", name="Undo").click()

    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    assert blank.get("/api/articles/1").json()["label"] is None


def test_undo_on_a_stale_page_leaves_a_colleagues_correction(visit, own_site):
    own_site.post("/articles/1/topic", data={"respondent": "Ani", "topic": "hukum"})
    first_tab, second_tab = visit(own_site, "/articles/1"), visit(own_site, "/articles/1")
    own_site.post("/articles/1/topic", data={"respondent": "Budi", "topic": "politik"})

    for page in first_tab, second_tab:
        page.get_by_role("button", name="Undo").click()
        expect(page.get_by_text("Budi set the topic to Politics.")).to_be_visible()


def test_the_language_switch_keeps_a_pasted_text_and_its_result(visit, either_site):
    page = visit(either_site, "/summarize")
    page.locator("textarea").fill(RICE["text"])
    page.get_by_label("Length").fill("25")
    page.get_by_label("Counted in").select_option("words")
    page.get_by_role("button", name="Indonesia").click()
    expect(page.get_by_label("Panjang")).to_have_value("25")
    expect(page.locator("#summary")).to_have_count(0)

    page.get_by_label("Panjang").press("Enter")
    expect(page.get_by_role("heading", name="Ringkasan")).to_be_visible()
    page.get_by_role("button", name="English").click()

    expect(page.get_by_label("Length")).to_have_value("25")
    expect(page.locator("#summary")).to_have_text(ringkas.summarize(RICE["text"], words=25).text)


def test_the_language_switch_keeps_an_unsaved_watchlist(visit, site):
    page = visit(site, "/new-watchlist")
    page.get_by_label("Rivals").fill("PLN")
    page.get_by_role("button", name="Indonesia").click()

    expect(page.locator("html")).to_have_attribute("lang", "id")
    expect(page.locator("textarea")).to_have_value("PLN")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_language_switch_keeps_an_unsaved_study(visit, site):
    page = visit(site, "/studies")
    page.get_by_label("Name of the study").fill("Banjir 2026")
    page.locator("select[name=source]").select_option("tribun")
    page.get_by_role("button", name="Indonesia").click()

    expect(page.locator("html")).to_have_attribute("lang", "id")
    expect(page.locator("input[name=name]")).to_have_value("Banjir 2026")
    expect(page.locator("select[name=source]")).to_have_value("tribun")


def test_the_language_switch_keeps_an_unsaved_correction_and_its_subject(visit, blank):
    add_articles(blank.context, RICE)
    page = visit(blank, "/articles/1?subject=Bulog&lang=id")
    page.locator("input[name=respondent]").fill("Ani")
    page.locator("select[name=tone]").select_option("positif")
    page.locator("select[name=topic]").select_option("politik")
    page.locator("input[name=respondent]").press("Enter")  # it could mean either button
    page.get_by_role("button", name="English").click()
    expect(page.get_by_label("The right topic")).to_have_value("politik")
    assert blank.get("/api/articles/1/tone/corrections").json() == []

    page.get_by_role("button", name="Save the tone").click()
    expect(page.get_by_text("Ani set the tone towards Bulog to positive.")).to_be_visible()
    page.get_by_label("The whole article's tone").check()
    page.get_by_role("button", name="Save the tone").click()
    expect(page.get_by_text("Ani set the tone to positive.")).to_be_visible()


def test_a_charts_values_are_reached_by_keyboard(visit, either_site):
    page = visit(either_site, "/?q=Kelarai")
    page.get_by_text("The chart as a table").press("Enter")
    page.keyboard.press("Tab")
    count = int(page.locator(":focus").inner_text())
    page.keyboard.press("Enter")

    expect(page.get_by_role("link", name="From:")).to_be_visible()
    expect(page.locator(".card")).to_have_count(count)


def test_on_a_phone_the_counts_and_the_result_are_on_the_first_screen(visit, site):
    page = visit(site, "/?q=banjir", viewport={"width": 375, "height": 740})
    expect(page.locator("#topics a").first).to_be_in_viewport()
    expect(page.locator(".card h3").first).to_be_in_viewport()

    page.goto("/summarize")
    page.locator("textarea").fill(" ".join([RICE["text"]] * 20))
    page.get_by_role("button", name="Summarize").click()

    expect(page.locator("#summary")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Topic")).to_be_in_viewport()


def test_a_pasted_text_is_summarized(visit, site):
    page = visit(site, "/summarize")
    page.locator("textarea").fill(RICE["text"])
    page.get_by_label("Length").fill("2")
    page.get_by_role("button", name="Summarize").click()

    expect(page.locator("#summary")).to_have_text(ringkas.summarize(RICE["text"], sentences=2).text)


def test_parked_work_is_retried_and_a_batch_queued(visit, blank):
    add_articles(blank.context, RICE, {"text": " "})
    page = visit(blank, "/status")
    page.get_by_role("region", name="Latest parked articles").get_by_role("button").click()
    expect(page.get_by_role("status")).to_contain_text("1 revived")

    page.get_by_role("button", name="Queue the batch").click()
    expect(page.get_by_role("status")).to_contain_text("whichever ringkas run or worker is running")
    page.get_by_role("button", name="Cancel").click()

    expect(page.locator("#runs")).to_contain_text("Cancelled")


def test_a_browser_signs_in_with_the_token_as_its_password(visit, tmp_path):
    token = "a-token-for-the-tests"
    with serving(context_for(f"sqlite:///{tmp_path}/locked.db", web={"token": token})) as client:
        page = visit(client, "/summarize", http_credentials={"username": "redaksi", "password": token})
        page.locator("textarea").fill(RICE["text"])
        page.get_by_role("button", name="Summarize").click()
        expect(page.locator("#summary")).to_be_visible()
        page.close()


def test_a_form_on_another_origin_is_refused(visit, site, blank):
    page = visit(site)
    page.route("/elsewhere", lambda route: route.fulfill(
        content_type="text/html", body=f'<form method="post" action="{blank.base_url}/status/retry"><button>'
    ))  # fmt: skip
    page.goto("/elsewhere")

    with page.expect_response(f"{blank.base_url}/status/retry") as reply:
        page.get_by_role("button").click()

    assert reply.value.status == 403
