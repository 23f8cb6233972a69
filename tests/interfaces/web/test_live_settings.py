"""The server follows the settings file."""

from contextlib import closing

import pytest
from lxml import html

from tests.support.browser import serving
from tests.support.newsroom import RICE
from workers.context import Context


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A client, with `write` to put more lines in its settings file."""
    path, text = tmp_path / "ringkas.toml", 'database_url = "sqlite:///live.db"\nsources = []\n'
    path.write_text(text)
    monkeypatch.setenv("RINGKAS_CONFIG", str(path))
    monkeypatch.delenv("RINGKAS_DATABASE_URL", raising=False)
    context = Context.open()
    with closing(context.database), serving(context, text) as client:
        client.write = lambda more: path.write_text(text + more)
        yield client


WATCHLIST = '[[watchlists]]\nname = "Beras"\nquery = "beras"\n'


def test_a_change_shows_at_the_next_request(server):
    assert "Beras" not in server.get("/watchlists").text
    server.write(WATCHLIST)
    assert "Beras" in server.get("/watchlists").text


def test_a_mistake_keeps_the_previous_settings_and_is_shown_until_it_is_mended(server):
    server.write(WATCHLIST)
    server.get("/watchlists")
    server.write("timzone = 'WITA'")

    page = server.get("/watchlists").text

    assert "Beras" in page and "previous settings are still in use" in page and "timzone" in page
    server.write(WATCHLIST)
    assert "previous settings" not in server.get("/watchlists").text


def test_the_page_says_what_needs_a_restart(server):
    server.write(WATCHLIST + '[web]\ntoken = "a-token-for-the-tests"\n')

    page = server.get("/watchlists").text

    assert "Beras" in page and "to apply the change to web" in page and "a-token" not in page


def test_the_paste_form_follows_a_length_in_words(server):
    server.write("[analysis]\nwords = 15\n")
    form = dict(html.fromstring(server.get("/summarize").text).get_element_by_id("paste").form_values())
    assert (form["length"], form["unit"]) == ("15", "words")

    page = html.fromstring(server.post("/summarize", data=form | RICE).text)

    assert page.get_element_by_id("summary").text == server.post("/api/summarize", json=RICE).json()["text"]
    assert len(page.get_element_by_id("summary").text.split()) <= 15
