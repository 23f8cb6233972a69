"""Studies through the pages, on a server with a token and on both databases."""

from contextlib import closing

import pytest
from lxml import html
from playwright.sync_api import expect

from tests.support.browser import chromium, serving
from tests.support.evaluation import ARTICLE, FOOTBALL, RICE, batch, pick, revise
from tests.support.store import add_articles, context_for

TOKEN = "a-token-for-the-tests"
RESEARCHER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture
def server(database_url):
    """A client without the token, over one labelled article."""
    context = context_for(database_url, web={"token": TOKEN})
    add_articles(context, ARTICLE | {"label": "ekonomi"})
    with closing(context.database), serving(context) as client:
        client.context = context
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser, server):
    opened = []

    def open_page(address, **options):
        usual = {"base_url": str(server.base_url), "locale": "en-GB", "java_script_enabled": False}
        opened.append(page := browser.new_page(**usual | options))
        page.goto(address)
        return page

    yield open_page
    for page in opened:
        page.close()


def read(server, path):
    server.cookies.clear()  # of the language
    return html.fromstring(server.get(path, headers=RESEARCHER).raise_for_status().text)


def start(server, name, **filters):
    return server.post("/studies", data={"name": name, **filters}, headers=RESEARCHER).headers["location"]


def invite(server, study, name, **fields):
    server.post(f"{study}/respondents", data={"name": name, **fields}, headers=RESEARCHER)
    return read(server, study).xpath(f"//a[@aria-label='The link of {name}']/@href")[0]


def table(page):
    return {
        row[0].text: [cell.text for cell in row[1:5]] for row in page.xpath("//*[@id='scores']//tbody/tr")
    }


def test_a_study_from_the_invitation_to_its_scores(server, open_page):
    researcher = open_page("/studies", http_credentials={"username": "peneliti", "password": TOKEN})
    researcher.get_by_label("Name of the study").fill("Uji")
    researcher.get_by_role("button", name="Draw at random").click()
    researcher.get_by_label("Name of the respondent").fill("Ani")
    researcher.get_by_role("button", name="Make a link").click()

    page = open_page(researcher.get_by_label("The link of Ani").get_attribute("href"))
    page.get_by_role("link", name="Start").click()
    for number in 0, 3:
        page.get_by_role("checkbox").nth(number).check()
    page.get_by_label("Topic (optional)").select_option("hukum")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("You picked 2")

    page.get_by_role("checkbox").nth(4).check()
    page.get_by_role("button", name="Indonesia").click()
    expect(page.get_by_label("Topik (opsional)")).to_have_value("hukum")
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(3)
    assert server.get("/api/articles/1", headers=RESEARCHER).json()["references"] == []
    page.get_by_role("checkbox").nth(4).press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Terima kasih, Ani")

    pick(server.context, 1, "Budi", [0, 1, 3])
    researcher.reload()
    expect(researcher.get_by_role("row", name="lead")).to_contain_text("0.500")
    expect(researcher.get_by_role("row", name="People")).to_contain_text("0.667")
    expect(researcher.locator("#agreement dd")).to_have_text("0.333")
    researcher.get_by_role("link", name="lead").click()
    expect(researcher.get_by_role("row", name="lead")).to_have_count(0)
    assert server.get("/api/articles/1", headers=RESEARCHER).json()["label"] == "ekonomi"


def test_a_cell_of_the_confusion_matrix_opens_its_articles(server, open_page):
    add_articles(
        server.context, *(FOOTBALL | {"label": label} for label in ("Ekonomi", "ekonomi", "olahraga"))
    )
    page = open_page("/evaluation/topics", http_credentials={"username": "peneliti", "password": TOKEN})
    cell = page.get_by_title("Economy, classified as Sport")
    expect(cell).to_have_text("2")

    cell.click()

    expect(page.locator(".card h3")).to_have_text([FOOTBALL["title"]] * 2)


def test_a_link_opens_only_its_own_sheets_until_it_is_replaced(server):
    study = start(server, "Uji")
    link, (later,) = invite(server, study, "Ani"), add_articles(server.context, FOOTBALL)
    answer = {"revision": 0, "pick": [0, 1, 2]}

    for address, status in {
        link: 200,
        f"{link}/articles/1": 200,
        f"{link}/articles/{later}": 404,
        f"{link}0": 404,
    }.items():
        reply = server.get(address)
        assert reply.status_code == status
        for target in html.fromstring(reply.text).xpath("//@href"):
            assert target.startswith(("?lang=", "/respond/"))
            assert server.get(reply.url.join(target)).status_code in {200, 303, status}
    assert {server.get(path).status_code for path in (study, "/articles/1", "/api/studies/1/picks")} == {401}
    assert server.post(f"{link}/articles/{later}", data=answer).status_code == 404
    assert server.post(f"{link}/articles/1?respondent=Budi", data=answer).status_code == 303
    assert invite(server, study, "Ani") == link

    renewed = invite(server, study, "Ani", renew="true")

    assert server.post(f"{link}/articles/1", data=answer).status_code == 404
    assert "Thank you, Ani" in server.get(renewed).text


def test_a_sheet_is_the_same_whatever_the_system_and_others_chose(server):
    sheet = invite(server, start(server, "Uji"), "Ani") + "/articles/1"
    before = server.get(sheet).text

    pick(server.context, 1, "Budi", [3, 4, 5], topic="hukum")
    start(server, "Lain")
    pick(server.context, 1, "Ani", [3, 4, 5], "Lain", topic="hukum")
    batch(server.context, compare=False, method="lead", sentences=1)

    assert server.get(sheet).text == before
    assert not html.fromstring(before).xpath("//mark | //*[@checked or @selected]")


def test_ticks_made_on_an_older_text_are_neither_saved_nor_kept(server):
    sheet = invite(server, start(server, "Uji"), "Ani") + "/articles/1"
    revise(server.context, 1, RICE[1:], analyse=False)
    answer = {"revision": 0, "pick": [0, 1, 2]}

    for reply in server.post(sheet, data=answer), server.get(sheet, params=answer):
        assert "corrected this article" in reply.text
        assert not html.fromstring(reply.text).xpath("//*[@checked]")
    assert server.get("/api/articles/1", headers=RESEARCHER).json()["references"] == []


def test_neither_another_study_nor_a_batch_changes_a_studys_table(server):
    add_articles(server.context, FOOTBALL | {"source": "tribun"})
    first = start(server, "Uji")
    pick(server.context, 1, "Ani", [0, 1, 2])
    before = table(read(server, first))
    assert before["lead"] == ["1", "1.000", "1.000", "1.000"]

    second = start(server, "Kedua")
    pick(server.context, 1, "Ani", [3, 4, 5], "Kedua")
    batch(server.context, compare=False, method="cosine", sentences=1)

    assert table(read(server, first)) == before
    assert table(read(server, second))["lead"] == ["1", "0.000", "0.000", "0.000"]
    assert "Left out: 1 article with no picks" in read(server, first).text_content()
    overview = read(server, "/evaluation")
    assert overview.xpath("//main//a[starts-with(@href, '/studies/')]/@href") == [first, second]
    assert "ROUGE" not in overview.text_content()
    assert "mixes the studies" in read(server, "/evaluation?pooled=true").text_content()
