from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from interfaces.web.parameters import FilterParameters
from storage.archive.references import Reference
from storage.database.connection import now
from storage.queue import jobs
from tests.support.browser import serving
from tests.support.evaluation import refer
from tests.support.newsroom import KEY, MARKUP, RICE, SENTENCES, pages
from tests.support.services import free_port
from tests.support.store import add_articles, context_for, drain


def read(reply, status=200):
    assert reply.status_code == status, reply.text
    return html.fromstring(reply.text)


def texts(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]


def test_portal_text_stays_text_on_every_page(either_site):
    showing = 0
    for path in either_site.pages:
        page = read(either_site.get(path))
        showing += MARKUP in page.text_content()
        assert not page.xpath("//script | //img | //style | //*[@style or @onerror]"), path
        assert all(
            link.startswith(("/", "#", "?", "http://127.0.0.1:")) for *_, link, _ in page.iterlinks()
        ), path
    assert showing >= 10


def test_every_link_leads_somewhere(site):
    links = {link.partition("#")[0] for path in site.pages for link in read(site.get(path)).xpath("//@href")}
    # One of each shape: the same path with the same parameters.
    shapes = {
        (url.path.rstrip("0123456789"), *url.params): url for url in map(site.base_url.join, sorted(links))
    }
    own = [url for url in shapes.values() if url.port == site.base_url.port and "lang" not in url.params]

    assert len(own) > 30
    assert [url for url in own if site.get(url).status_code != 200] == []


def test_an_empty_store_says_how_to_begin(blank):
    shown = {path: read(blank.get(path)).text_content() for path in pages(0, 0)[0]}

    for path in "/", "/stories", "/digest", "/evaluation", "/evaluation/topics", "/studies":
        assert "Follow the portals with ringkas run, or" in shown[path]
    assert "[[watchlists]]" in shown["/watchlists"]


def test_a_search_marks_its_matches_and_counts_them(site):
    page = read(site.get("/?q=Kelarai"))

    assert texts(page, "//article[@class='card']/h3//mark") == ["Kelarai", "Kelarai"]
    assert texts(page, "//figcaption/b") == ["2 articles"]
    assert "1 more in this story" in site.get("/?q=Kelarai&fold=true").text
    assert "No articles match" in site.get("/?q=takadakatanya").text


def test_the_chart_of_a_search_has_all_its_matches_and_the_front_pages_names_its_days(blank):
    add_articles(blank.context, RICE, RICE | {"published_at": now() - timedelta(400)})

    assert texts(read(blank.get("/?q=beras")), "//figcaption") == ["2 articles peak 1"]
    assert texts(read(blank.get("/")), "//figcaption") == ["1 article in these 30 days peak 1"]


def test_a_teaser_is_marked_wherever_it_shows(site):
    (teaser,) = site.get("/api/articles?q=tukik").json()["articles"]
    for path in "/?q=tukik", f"/articles/{teaser['id']}", f"/stories/{teaser['story_id']}", "/digest?q=tukik":
        assert "Teaser only" in site.get(path).text
    assert "Teaser only" not in site.get("/?q=Kelarai").text


def test_the_front_page_of_an_old_archive_has_its_top_stories_and_rising_terms(blank):
    day = datetime(2024, 5, 20, 5, tzinfo=UTC)
    earlier = [
        {"title": f"Kabar desa nomor {n}", "text": SENTENCES[5], "published_at": day - timedelta(3)}
        for n in range(40)
    ]
    add_articles(
        blank.context, *earlier, *(RICE | {"source": name, "published_at": day} for name in "abcdefgh")
    )

    add_articles(blank.context, {"text": SENTENCES[0], "published_at": now() + timedelta(400)})

    page = read(blank.get("/"))

    assert texts(page, "//section[@class='top']//h3") == [RICE["title"]]
    assert any("beras" in term.lower() or "Selumbar" in term for term in texts(page, "//aside//ul/li"))
    assert texts(page, "//figure//a/title") == ["17 May 2024: 40", "20 May 2024: 8"]
    assert texts(read(blank.get("/digest")), "//p[@class='lede']/time")[1] == "20 May 2024, 12:00 WIB"


def test_articles_dated_in_the_future_or_not_at_all_break_no_page(blank):
    add_articles(blank.context, RICE | {"published_at": now() + timedelta(400)}, {"text": SENTENCES[0]})
    (waiting,) = add_articles(blank.context, RICE, analyse=False)

    for path in *pages(0, 0)[0], "/?q=Selumbar+Pedagang", "/articles/2", "/?since=1900-01-01":
        assert blank.get(path).status_code == 200
    assert "not been analysed yet" in blank.get(f"/articles/{waiting}").text


def test_an_article_highlights_each_methods_sentences(site):
    (found, _) = site.get("/api/articles?q=Arunika").json()["articles"]
    stored = site.get(f"/api/articles/{found['id']}").json()["summaries"]

    for number, summary in enumerate(stored):
        page = read(site.get(f"/articles/{found['id']}?show={number}"))
        assert texts(page, "//mark") == [one["text"] for one in summary["sentences"]]
        assert f"{summary['sentences'][0]['score']:.3f}" in texts(page, "//aside//td")
    assert texts(page, "//table[@class='compared']/thead//th")[1:4] == ["learned", "lead", "jaccard*"]


def test_a_typo_in_the_address_is_named_but_a_tracking_parameter_is_let_be(site):
    assert "did you mean topic?" in read(site.get("/?topik=ekonomi"), 422).text_content()
    assert site.get("/?utm_source=surel&fbclid=1").status_code == 200
    assert "There is no article 999999" in read(site.get("/articles/999999"), 404).text_content()


def test_a_refused_text_comes_back_in_its_box(site):
    page = read(site.post("/summarize", data={"text": "a " * 500_001, "length": ""}), 422)
    assert "1,000,000" in texts(page, "//*[@role='alert']")[0]
    assert len(page.xpath("//textarea")[0].text) == 1_000_002


def test_stored_summaries_by_one_method_are_told_apart(blank):
    add_articles(blank.context, RICE)
    blank.post("/api/batches", json={"analysis": {"sentences": 1}, "compare": True})
    drain(blank.context)

    tabs = texts(read(blank.get("/articles/1")), "//nav[@class='tabs']/a")

    assert tabs[:3] == ["learned (sentences=3)", "learned (sentences=1)", "lead"]


def test_deliveries_and_schedules_are_shown_without_their_secrets(tmp_path):
    hook = {
        "name": "redaksi",
        "type": "webhook",
        "url": f"http://127.0.0.1:{free_port()}/rahasia",
        "secret": "rahasia" * 5,
    }
    watchlist = {"name": "Beras #1?", "query": "beras", "destinations": ["redaksi"], "digest": "0 7 * * *"}
    context = context_for(f"sqlite:///{tmp_path}/ringkas.db", destinations=[hook], watchlists=[watchlist])
    add_articles(context, RICE | {"published_at": now()})
    with context.database.write() as connection:
        jobs.make_due(connection, jobs.Kind.DELIVER)
    drain(context, jobs.Kind.DELIVER)  # nothing listens there

    with serving(context) as client:
        (own,) = read(client.get("/watchlists")).xpath("//h3/a/@href")
        shown = [client.get(path).text for path in (own, "/status", f"/api{own}", "/api/status", "/metrics")]

    assert "Retrying" in texts(html.fromstring(shown[0]), "//aside//*[contains(@class, 'badge')]")
    assert "watchlist Beras #1?" in shown[1]
    assert not [text for text in shown if "rahasia" in text]


ODD = [
    "",
    "0",
    "-1",
    "1",
    "9" * 25,
    "nan",
    "7d",
    "99999w",
    "1900-01-01",
    "2170-12-31",
    "true",
    "ekonomi",
    "day",
    "-a",
]
NAMES = [
    *FilterParameters.model_fields,
    "order",
    "limit",
    "cursor",
    "fold",
    "offset",
    "by",
    "compare",
    "show",
    "respondent",
    "whole",
    "without",
    "model",
    "against",
]
NAMES += [
    "lang",
    "name",
    "size",
    "revision",
    "pick",
    "text",
    "title",
    "sentences",
    "articles",
    "causes",
    "revived",
]
FORMS = [
    "/studies",
    "/summarize",
    "/articles/1/topic",
    "/articles/1/topic/1/undo",
    "/status/retry",
    "/status/batches",
]
FORMS += ["/status/batches/1/cancel", "/studies/1/respondents", f"/respond/{KEY}/articles/2"]


def test_no_address_or_form_breaks_a_page(own_site):
    values = st.sampled_from(ODD) | st.text(max_size=8)

    @settings(max_examples=150)
    @given(
        st.sampled_from(own_site.pages + FORMS), st.dictionaries(st.sampled_from(NAMES), values, max_size=3)
    )
    def probe(path, fields):
        if path in FORMS:
            usual = {"name": "Uji", "respondent": "Ani", "topic": "hukum", "revision": 0, "method": "lead"}
            reply = own_site.post(path, data=({} if "retry" in path else usual) | fields)
        else:
            reply = own_site.get(own_site.base_url.join(path).copy_merge_params(fields))
        assert reply.status_code < 500

    probe()


def test_evaluation_reads_the_newest_articles_and_those_judged_until_asked_for_more(blank, monkeypatch):
    monkeypatch.setattr("interfaces.web.pages.evaluation.NEWEST", 2)
    (article,) = add_articles(blank.context, RICE)
    refer(blank.context, Reference(article, "respondent", "Ani", picks=[0, 1, 2]))
    add_articles(blank.context, *[RICE] * 4)

    def covered(path):
        page = read(blank.get(path))
        return texts(page, "//tbody/tr/td[1]"), page.xpath("//*[@role='note']/a/@href")

    assert covered("/evaluation") == (["1", "3"], ["/evaluation?whole=true"])
    assert covered("/evaluation?whole=true") == covered("/evaluation?since=7d") == (["1", "5"], [])
    assert "the newest 2 articles" in blank.get("/evaluation/topics").text
    assert blank.get("/api/evaluation/summaries?newest=2").json()["methods"][0]["articles"] == 3
