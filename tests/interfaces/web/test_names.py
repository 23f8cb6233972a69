"""The pages and the API of names, on fictional articles."""

import re
from datetime import timedelta
from html import unescape

import pytest

from interfaces.web.annotations import annotate
from storage.database.connection import now
from storage.names.mentions import StoredQuote
from tests.storage.search.test_names import CRASH, FULL, MATCH, SAID, SHORT
from tests.support.browser import serving
from tests.support.store import add_articles


@pytest.fixture
def client(context):
    given = CRASH, MATCH, {"text": FULL}, {"text": SHORT}
    dated = (one | {"published_at": now() - timedelta(days=n)} for n, one in enumerate(given))
    ids = add_articles(context, *dated)
    with serving(context) as client:
        client.ids = ids
        yield client


def entity_id(client, name):
    return client.get("/api/names", params={"find": name}).json()["names"][0]["entity"]["id"]


def test_every_number_links_to_the_search_that_gives_it(client):
    page = f"/names/{entity_id(client, 'Pertamina')}"
    for path in "/names", "/names?entity=Pertamina&q=%22truk", "/names?find=budi", page, f"{page}?about=true":
        links = re.findall(r'<a [^>]*href="/\?([^"]*)">[^<\d]*(\d+)[^<\d]*</a>', client.get(path).text)
        assert links, path
        for query, shown in links:
            assert client.get(f"/api/counts?{unescape(query)}").json()["total"] == int(shown), (path, query)


def test_the_api_gives_a_profile_speakers_and_counts(client):
    profile = client.get(f"/api/names/{entity_id(client, 'Pertamina')}").json()
    assert (profile["articles"], profile["about"], len(profile["days"])) == (2, 1, 2)
    assert {one["entity"]["name"] for one in profile["speakers"]} == {"Budi Santoso", "Budi Hartono"}
    (speaker,) = client.get("/api/speakers?q=Pertamina&about=true").json()
    assert speaker["statements"][0]["text"] == SAID
    assert client.get("/api/counts?by=province").json()["groups"] == {"Jawa Barat": 1, "Jawa Timur": 1}
    assert client.get("/api/names/99999999999").status_code == 404
    assert client.get("/api/names?kind=hewan").status_code == 422


def test_names_are_merged_and_separated_on_the_page(client):
    kept, other = entity_id(client, "Budi Santoso"), entity_id(client, "Budi Hartono")
    assert client.post(f"/names/{kept}/merge", data={"other": "budi hartono"}).status_code == 303
    assert client.get(f"/names/{other}").headers["location"] == f"/names/{kept}"
    assert client.get(f"/api/names/{kept}").json()["quoted_in"] == 2
    client.post(f"/names/{other}/separate")
    assert client.get(f"/api/names/{kept}").json()["quoted_in"] == 1
    assert client.post(f"/names/{kept}/merge", data={"other": "Orang Lain"}).status_code == 404
    assert client.post(f"/api/names/{kept}/merge", json={"into": kept}).status_code == 422


def test_the_article_page_marks_names_and_quotations(client):
    page = client.get(f"/articles/{client.ids[0]}").text
    assert f'<span class="said" title="Budi Santoso">{SAID}</span>' in page
    assert f'href="/names/{entity_id(client, "Pertamina")}" title="Pertamina">PT Pertamina</a>' in page


def test_a_quotation_is_marked_across_sentences_and_no_text_is_lost():
    sentences = ['"Harga naik.', 'Stok aman," katanya.']
    quote = StoredQuote(text="Harga naik. Stok aman", direct=True, speaker=None, speaker_id=None, role=None)
    pieces = annotate(sentences, [], [quote])
    assert ["".join(piece.text for piece in its) for its in pieces] == sentences
    assert [piece.text for its in pieces for piece in its if piece.quote] == ["Harga naik.", "Stok aman"]


def test_the_page_of_a_much_named_entity_says_what_it_covers(client, context, monkeypatch):
    add_articles(context, CRASH | {"published_at": now() - timedelta(days=100)})
    monkeypatch.setattr("storage.names.profile._MOST_OF_ALL_TIME", 1)
    page = f"/names/{entity_id(client, 'Pertamina')}"
    assert re.search(r"this page covers those from.*?since=[^>]*>2</a>", client.get(page).text, re.DOTALL)
    monkeypatch.setattr("storage.search.sampling.MOST_READ", 1)
    monkeypatch.setattr("storage.search.sampling._SAMPLE_SIZE", 1)
    assert client.get(f"/api{page}").json()["estimated"]
    assert client.get(f"{page}?since=365d").status_code == 200
