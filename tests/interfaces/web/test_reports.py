import lxml.html

from tests.support.coverage import WEEK, stock_coverage

ASKED = WEEK | {"q": "Pertamina", "versus": "PLN", "title": "Laporan Juni"}


def test_each_figure_on_the_page_opens_a_search_with_as_many_articles(blank):
    stock_coverage(blank.context)
    page = lxml.html.fromstring(blank.get("/report", params=ASKED).text)
    figures = {(link.text, link.get("href")) for link in page.xpath("//article//a[starts-with(@href, '/?')]")}
    assert len(figures) > 20
    for number, address in figures:
        assert blank.get(f"/api/counts{address[1:]}").json()["total"] == int(number), address


def test_the_downloads_hold_the_report_that_the_page_shows(blank):
    stock_coverage(blank.context)
    page = lxml.html.fromstring(blank.get("/report", params=ASKED | {"lang": "id"}).text)
    replies = {link.text: blank.get(link.get("href")) for link in page.xpath("//a[@download]")}
    assert [reply.content[:2] for reply in replies.values()] == [b"PK", b"%P", b"PK", b"<!"]
    assert (
        'filename="laporan-juni_2025-06-09_2025-06-15.pdf"' in replies["PDF"].headers["content-disposition"]
    )
    shown, saved = (one.find_class("report")[0] for one in (page, lxml.html.fromstring(replies["HTML"].text)))
    for document in shown, saved:
        document.remove(document.xpath("section[h2='Catatan Metode']")[0])  # it has the time of making
    assert shown.text_content().split() == saved.text_content().split()


def test_the_api_gives_the_figures_and_refuses_rivals_of_nothing(blank):
    stock_coverage(blank.context)
    figures = blank.get("/api/report", params=ASKED).json()
    assert (figures["total"]["articles"], figures["rivals"]["PLN"]["articles"]) == (5, 2)
    assert "rivals need a query" in blank.get("/api/report?versus=PLN").json()["detail"]
