import lxml.html

from interfaces.web.links import address
from tests.support.coverage import WEEK, article, stock_coverage
from tests.support.numbered_links import numbered_links, opened
from tests.support.store import add_articles

ASKED = WEEK | {"q": "Pertamina", "versus": "PLN", "title": "Laporan Juni"}


def test_each_figure_on_the_page_opens_a_search_with_as_many_articles(blank):
    stock_coverage(blank.context)
    figures = [
        one for one in numbered_links(blank, address("/report", ASKED.items())) if one[0].startswith("/?")
    ]
    assert len(figures) > 20
    for link, number in figures:
        assert blank.get(f"/api/counts{link[1:]}").json()["total"] == number, link


def test_tones_towards_a_subject_issues_and_provinces_open_their_articles(blank):
    fire, *_ = stock_coverage(blank.context)
    correction = {"tone": "netral", "respondent": "Ani", "subject": "Pertamina"}
    blank.post(f"/api/articles/{fire}/tone/corrections", json=correction)

    links = numbered_links(blank, address("/report", ASKED.items(), subject="Pertamina"))

    for kind in "towards=Pertamina&judged=netral", "towards=pln", "/affairs/", "speaker=", "place=":
        assert any(kind in link for link, _ in links), kind
    assert {(link, opened(blank, link)) for link, _ in links} == links
    assert blank.get("/report/articles?judged=negatif").status_code == 422


def test_a_watchlists_report_shows_its_search_and_keeps_it_in_the_other_views(blank):
    stock_coverage(blank.context)
    blank.post("/api/watchlists", json={"name": "BBM", "query": "Pertamina", "rivals": ["PLN"]})

    reply = blank.get("/report", params=WEEK | {"watchlist": "BBM"})

    page = lxml.html.fromstring(reply.text)
    assert page.xpath("//input[@name='q' or @name='versus']/@value") == ["Pertamina", "PLN", ""]
    assert page.findtext(".//title").startswith("Media Monitoring Report: BBM")
    assert opened(blank, page.xpath("//nav[@class='views']/a[.='Articles']/@href")[0]) == 6


def test_a_name_of_several_words_is_one_subject_and_is_offered_as_a_phrase(blank):
    add_articles(blank.context, article("good", "Pertamina", 10), article("bad", "Sinar Lirih", 11))
    asked = ASKED | {"versus": "Sinar Lirih", "subject": "Pertamina"}

    rival = blank.get("/api/report", params=asked).json()["rivals"]["Sinar Lirih"]
    (link,) = lxml.html.fromstring(blank.get("/report", params=asked).text).xpath(
        "//p[@class='hint phrase']/a"
    )

    assert rival["towards"] == ["Sinar Lirih"]
    assert {"/report?q=Pertamina", "versus=%22Sinar+Lirih%22"} <= set(link.get("href").split("&"))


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
