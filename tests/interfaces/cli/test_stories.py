import json

import pytest

from tests.support.events import FERRY, HARVEST, MUSEUM, REPRINT

DAY = ("--since", "2026-03-10", "--until", "2026-03-10")


@pytest.fixture
def stocked(cli):
    reports = [*FERRY, REPRINT, *MUSEUM, HARVEST]
    lines = [
        json.dumps(one | {"url": f"https://kabar.example/{n}"}, default=str) for n, one in enumerate(reports)
    ]
    (cli.home / "news.jsonl").write_text("\n".join(lines))
    cli("import", "news.jsonl")
    return cli


def test_stories_lists_the_latest_day_and_shows_one(stocked):
    listed = stocked.json("stories")
    assert [story["articles"] for story in listed] == [4, 2, 1]
    shown = stocked("stories", listed[0]["id"]).stdout
    assert "4 articles (1 reprint) from 4 sources" in shown and "(reprint of 1)" in shown
    assert "2026-03-10 12:00" in shown and "https://kabar.example/" in shown
    assert "no story 99" in stocked("stories", 99, code=None).stderr


def test_an_empty_digest_says_what_to_ask_for_and_that_works(stocked):
    assert " ".join(DAY) in stocked("digest").stderr
    assert "3 of 3 stories, from 7 articles by 4 sources" in stocked("digest", *DAY).stdout
    (story,) = stocked.json("digest", *DAY, "--query", "keris")["stories"]
    assert "Lembayung" in story["headline"] and story["summary"][0]["url"].startswith("https://")
    stocked("digest", *DAY, "--output", "pagi.html")
    assert (stocked.home / "pagi.html").read_text().startswith("<!doctype html>")


def test_a_digest_of_nothing_or_to_an_unknown_kind_of_file_is_explained(cli):
    assert "ringkas import" in cli("digest").stderr
    assert "end the name in" in cli("digest", "--output", "pagi.pdf", code=2).stderr


def test_a_digest_follows_the_language_option_and_else_the_setting(stocked):
    indonesian = stocked("digest", *DAY, "--language", "id").stdout
    assert indonesian.startswith("Berita utama, Sel 10 Mar 2026\n3 dari 3 peristiwa, berdasarkan 7 artikel")
    assert "4 artikel (1 salinan) dari 4 sumber · peristiwa" in indonesian
    stocked.config.write_text('sources = []\nlanguage = "ID"')
    assert stocked("digest", *DAY).stdout == indonesian
    assert stocked("digest", *DAY, "--language", "en").stdout.startswith("Top stories, Tue 10 Mar 2026")


def test_affairs_are_listed_and_followed_and_any_search_has_a_timeline(stocked):
    ranking = stocked.json("affairs")
    assert (ranking["total"], [one["articles"] for one in ranking["affairs"]]) == (3, [4, 2, 1])
    followed = stocked("affairs", ranking["affairs"][0]["id"]).stdout
    assert "4 articles (1 reprint) from 4 sources" in followed and "New since yesterday" in followed
    (day,) = stocked.json("timeline", "--query", "keris")["days"]
    assert (day["day"], day["articles"], len(day["developments"])) == ("2026-03-10", 2, 1)
    assert "No stored article matches" in stocked("timeline", "--query", "takada").stderr
