import json

import pytest
from prometheus_client.parser import text_string_to_metric_families

import ringkas
from storage.archive import exports
from storage.filters import Filters
from tests.support.browser import serving
from tests.support.newsroom import MARKUP, RICE, SENTENCES
from tests.support.services import PostgreSQL
from tests.support.store import add_articles, context_for, drain

EXPORTED = (
    "id",
    "url",
    "source",
    "title",
    "text",
    "content",
    "section",
    "summary",
    "topic",
    "confidence",
    "story_id",
)


def test_articles_have_the_fields_of_an_export(either_site):
    listed = {one["id"]: one for one in either_site.get("/api/articles?limit=100").json()["articles"]}
    rows = list(exports.rows(either_site.context.database, Filters()))

    assert len(listed) == len(rows) > 10
    for row in rows:
        expected = {name: row[name] for name in EXPORTED} | {"published_at": row["published_at"].isoformat()}
        assert expected.items() <= listed[row["id"]].items()
    assert expected.items() <= either_site.get(f"/api/articles/{row['id']}").json().items()


def test_paging_gives_each_match_once(either_site):
    whole = [one["id"] for one in either_site.get("/api/articles?limit=100").json()["articles"]]
    seen, query = [], {"limit": 4}
    while True:
        page = either_site.get("/api/articles", params=query).json()
        seen += [one["id"] for one in page["articles"]]
        if not page["next"]:
            break
        query["cursor"] = page["next"]
    assert seen == whole


def test_search_filters_folds_and_counts_agree(site):
    found = site.get("/api/articles?q=Kelarai&topic=&min_confidence=").json()["articles"]
    (folded,) = site.get("/api/articles?q=Kelarai&fold=true").json()["articles"]

    assert {one["title"][slice(*one["title_marks"][0])] for one in found} == {"Kelarai"}
    assert (len(found), folded["others"]) == (2, 1)
    assert site.get("/api/counts?q=Kelarai&by=source").json()["groups"] == {"antara": 1, "tribun": 1}
    assert site.get("/api/counts?q=Kelarai&source=antara&source=tribun&since=7d").json()["total"] == 2
    assert site.get("/api/counts?q=Kelarai&source=antara").json()["total"] == 1
    assert "tribun" in site.get("/api/filters").json()["sources"]


def test_a_story_has_a_timeline_and_a_summary_that_names_its_articles(either_site):
    top = either_site.get("/api/stories?q=Kelarai").json()[0]
    story = either_site.get(f"/api/stories/{top['id']}").json()

    assert story["sources"] == {"antara": 1, "tribun": 1}
    assert story["summary"]
    assert {one["article_id"] for one in story["summary"]} <= {one["id"] for one in story["timeline"]}


def test_a_digest_comes_as_json_or_as_a_file(site):
    assert len(site.get("/api/digest?limit=2").json()["stories"]) == 2
    reply = site.get("/api/digest?format=html")
    assert reply.headers["Content-Disposition"].startswith("attachment")
    assert "Kelarai" in reply.text


def test_a_watchlist_has_its_volume_and_matches(site):
    assert [one["name"] for one in site.get("/api/watchlists").json()] == ["Banjir & hujan", "Sepi"]
    details = site.get("/api/watchlists/Banjir & hujan").json()
    assert (details["volume"]["total"], len(details["volume"]["groups"]), len(details["matches"])) == (
        3,
        30,
        2,
    )


def test_evaluation_compares_methods_and_scores_topics(either_site):
    summaries = either_site.get("/api/evaluation/summaries?references=respondent").json()
    topics = either_site.get("/api/evaluation/topics?against=labels").json()

    precision = {row["method"]: row["scores"]["precision"] for row in summaries["scores"]}
    assert precision["lead"] > precision["learned"]  # the respondent took the first three
    assert sum(topics["scores"][0]["scores"]["confusion"]["hukum"].values()) == 1


def test_a_studys_picks_can_be_exported(site):
    (study,) = site.get("/api/studies").json()
    rows = [json.loads(line) for line in site.get(f"/api/studies/{study['id']}/picks").text.splitlines()]

    assert len(rows) == study["articles"]
    assert (rows[0]["respondents"], rows[0]["extractive"]) == ([MARKUP], [[0, 1, 2]])
    assert site.get("/api/studies/1/picks?format=xlsx").content.startswith(b"PK")


def test_a_posted_text_gets_what_the_library_gives(site):
    posted = RICE | {"method": "cosine", "sentences": 2, "lambda": 0.5}
    expected = ringkas.summarize(**RICE, method="cosine", sentences=2, lambda_=0.5)

    assert site.post("/api/summarize", json=posted).json()["text"] == expected.text
    assert site.post("/api/summarize", json={"text": SENTENCES, "method": "lead"}).json()["text"] == " ".join(
        SENTENCES[:3]
    )
    assert site.post("/api/classify", json=RICE).json()["topic"] == ringkas.classify(**RICE).topic


def test_a_batch_waits_for_the_pipeline_and_says_so(blank):
    chosen, other = add_articles(blank.context, RICE, RICE | {"source": "tribun"})
    reply = blank.post(
        "/api/batches",
        json={"filters": {"source": ["antara"]}, "analysis": {"method": "dice", "lambda": 0.5}},
    )
    assert (reply.status_code, reply.json()["state"], reply.json()["total"]) == (202, "running", 1)
    assert "`ringkas run` or worker" in reply.json()["note"]

    drain(blank.context)

    assert blank.get(reply.headers["Location"]).json()["done"] == 1
    current = [blank.get(f"/api/articles/{id}").json()["summaries"][0] for id in (chosen, other)]
    assert [one["method"] for one in current] == ["dice", "learned"]
    assert current[0]["parameters"]["lambda"] == 0.5


def test_a_batch_can_be_cancelled(blank):
    add_articles(blank.context, RICE)
    assert (
        blank.delete(blank.post("/api/batches", json={}).headers["Location"]).json()["state"] == "cancelled"
    )


def test_parked_work_is_listed_and_revived(blank):
    (empty,) = add_articles(blank.context, {"text": " "})

    assert [one["article_id"] for one in blank.get("/api/parked").json()] == [empty]
    assert blank.post("/api/retry", json={"articles": [empty + 1]}).json() == {"revived": 0}
    assert blank.post("/api/retry", json={}).json() == {"revived": 1}
    assert blank.get("/api/parked").json() == []


def test_status_and_metrics_tell_the_same(site):
    metrics = {one.name: one.samples for one in text_string_to_metric_families(site.get("/metrics").text)}
    assert metrics["ringkas_articles"][0].value == site.get("/api/status").json()["articles"] > 0


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("articles/999999", 404, "there is no article 999999"),
        ("articles/" + "9" * 30, 422, "id: Input should be less than"),
        ("articles/satu", 422, "id: Input should be a valid integer"),
        ("stories/999999", 404, "there is no story"),
        ("batches/999999", 404, "there is no run"),
        ("studies/999999/picks", 404, "there is no study"),
        ("watchlists/nope/feed", 404, "there is no watchlist"),
        ("watchlists/a%00", 422, "NUL"),
        ("nothing", 404, "/api lists the routes"),
        ("summarize", 405, "does not take GET"),
        ("articles?q=a%00b", 422, "q: holds a NUL"),
        ("articles?q=" + "a" * 1001, 422, "the limit is 1,000"),
        ("articles?min_confidence=nan", 422, "min_confidence: Input should be a finite number"),
        ("articles?cursor=kemarin", 422, "not a cursor"),
        ("articles?limit=101", 422, "limit: Input should be less than or equal to 100"),
        ("articles?order=acak", 422, "choose from time, relevance"),
        ("articles?since=kapan", 422, "is not a date"),
        ("articles?since=2026-02-02&until=2026-01-01", 422, "is after"),
        ("articles?topics=ekonomi", 422, "did you mean topic?"),
        ("articles?query=banjir", 422, "did you mean q?"),
        ("articles?kategori=ekonomi", 422, "this route takes"),
        ("articles?q=banjir&q=laba", 422, "q: given 2 times"),
        ("articles?" + "topic=a&" * 501, 422, "the limit is 500"),
        ("counts?by=warna", 422, "choose from day, topic, source"),
        ("evaluation/summaries?compare=acak", 422, "no result by 'acak'"),
    ],
)
def test_a_bad_request_is_told_its_cause(either_site, address, status, cause):
    reply = either_site.get(f"/api/{address}")
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"text": ', "not valid JSON"),
        (b"[]", "must be a JSON object"),
        (b"{}", "text: Field required"),
        (b'{"text": 5}', "text: must be a string, or a list of strings"),
        (b'{"text": ""}', "the text is empty"),
        (b'{"text": "a\\u0000"}', "text: holds a NUL"),
        (b'{"text": ["a\\ud800"]}', "surrogate"),
        (b'{"text": "Harga naik.", "lambda": NaN}', "lambda: Input should be a finite number"),
        (b'{"text": "Harga naik.", "method": "acak"}', "choose from learned"),
        (b'{"text": "Harga naik.", "\\ud800": 1}', "string"),
        pytest.param(b'{"text": "' + b"a " * 500_001 + b'"}', "1,000,000", id="long"),
        pytest.param(json.dumps({"text": [""] * 20_001}), "the limit is 20,000", id="many"),
        pytest.param(b"[" * 100_000, "body", id="deep"),
    ],
)
def test_a_bad_body_is_told_its_cause(site, body, cause):
    reply = site.post("/api/summarize", content=body, headers={"Content-Type": "application/json"})
    assert reply.is_client_error
    assert cause in reply.json()["detail"]


@pytest.mark.usefixtures("postgresql")  # which skips where there is none
def test_an_outage_is_a_503_until_the_database_is_back():
    server = PostgreSQL("fsync=off")
    try:
        with serving(context_for(server.new_database())) as client:
            server.stop()
            replies = [client.get(path) for path in ("/healthz", "/api/articles", "/metrics", "/")]
            assert [(one.status_code, one.headers["Retry-After"]) for one in replies] == [(503, "10")] * 4
            assert replies[0].json() == {"detail": "the database cannot be used"}
            assert "The database cannot be reached" in replies[-1].text
            server.start()
            assert client.get("/api/articles").status_code == 200
    finally:
        server.close()
