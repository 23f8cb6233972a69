from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import update

from ringkas.errors import InputError
from storage.filters import Filters
from storage.search.highlights import segments
from storage.search.hits import search
from storage.tables.articles import articles

START = datetime(2026, 8, 12, tzinfo=UTC)
FLOOD = Filters(query="banjir")


def flood(minute, times=1):
    return {"text": "Banjir datang lagi. " * times, "published_at": START + timedelta(minutes=minute)}


def pages(store, filters, meanwhile=lambda: None, **options):
    found, cursor = [], None
    while True:
        page = store.ask(search, filters, cursor=cursor, **options)
        found += page.hits
        if not (cursor := page.next):
            return found
        meanwhile()


@pytest.mark.parametrize("filters", [Filters(), FLOOD, Filters(query='"banjir datang"', sources=("antara",))])
def test_pages_run_newest_first_whatever_arrives_between_them(store, filters):
    minutes = [5, 1, 3, 3, 3, 9, 0, 3]
    ids = store.add(*map(flood, minutes))
    found = pages(store, filters, lambda: store.add(flood(60)), limit=2)
    assert [hit.id for hit in found] == [id for _, id in sorted(zip(minutes, ids, strict=True), reverse=True)]
    assert found[0].published_at.isoformat() == "2026-08-12T07:09:00+07:00"


def test_relevance_prefers_the_title_then_the_words_as_written(store):
    ids = store.add(
        {"title": "Kenaikan harga cabai", "text": "Pembeli mengeluh."},
        "Kenaikan harga cabai membuat pembeli mengeluh.",
        "Harga cabai membuat pembeli mengeluhkan kenaikan.",
        "Pedagang menaikkan harga cabai hingga pembeli mengeluh.",
    )
    page = store.ask(search, Filters(query="kenaikan harga"), order="relevance")
    assert ([hit.id for hit in page.hits], page.order, page.window) == (ids, "relevance", None)
    assert store.ask(search, Filters(query="-beras"), order="relevance").order == "time"


def test_many_matches_are_ranked_a_window_at_a_time_and_all_are_reached(store, monkeypatch):
    monkeypatch.setattr("storage.search.paging.WINDOW", 3)
    ids = store.add(*(flood(minute, times) for minute, times in enumerate([9, 1, 3, 2, 2, 3, 1])))
    assert store.ask(search, FLOOD, order="relevance", limit=1).window == 3
    found = pages(store, FLOOD, lambda: store.add(flood(60, 20)), order="relevance", limit=2)
    assert [hit.id for hit in found] == [ids[n] for n in (5, 4, 6, 2, 3, 1, 0)]


def test_matches_that_just_fill_a_window_are_ranked_whole(store, monkeypatch):
    monkeypatch.setattr("storage.search.paging.WINDOW", 3)
    store.add(*map(flood, range(3)))
    assert store.ask(search, FLOOD, order="relevance").window is None


@pytest.mark.parametrize("order", ["time", "relevance"])
def test_folding_gives_each_story_once_even_as_it_grows(store, order):
    def put(story, *ids):
        store.execute(update(articles).where(articles.c.id.in_(ids)).values(story_id=story))

    ids = store.add(*map(flood, range(12)), {"published_at": START + timedelta(hours=1)})
    put(1, ids[0], ids[1])
    put(None, ids[2])
    put(2, *ids[3:])
    found = pages(store, FLOOD, lambda: put(1, *store.add(flood(90))), fold=True, limit=1, order=order)
    assert [(hit.id, hit.others) for hit in found] == [(ids[11], 8), (ids[2], 0), (ids[1], 1)]


def test_a_match_outside_the_summary_comes_with_an_excerpt(store):
    body = " ".join(f"Panen padi di desa nomor {n} berlangsung lancar pekan ini." for n in range(30))
    store.add({"title": "Panen <b>Padi</b>", "text": f"{body} Ada tikus. {body}"})
    [hit] = store.ask(search, Filters(query="tikus")).hits
    assert [piece for piece, marked in segments(hit.excerpt, hit.excerpt_marks) if marked] == ["tikus"]
    assert len(hit.excerpt) < 300
    [hit] = store.ask(search, Filters(query="padi")).hits
    assert list(segments(hit.title, hit.title_marks)) == [
        ("Panen <b>", False),
        ("Padi", True),
        ("</b>", False),
    ]
    assert hit.summary_marks
    assert hit.excerpt is None
    [hit] = store.ask(search, Filters(query="padi tikus")).hits
    assert hit.excerpt == "Ada tikus."
    assert store.ask(search, Filters(query="padi OR tikus -wereng")).hits[0].excerpt is None


@pytest.mark.parametrize(
    "options",
    [
        {"cursor": "x"},
        {"cursor": "1-2\n"},
        {"cursor": f"{2**63:x}-1"},
        {"cursor": "1-2", "order": "relevance"},
        {"order": "size"},
        {"limit": 0},
        {"limit": 1001},
    ],
)
def test_a_wrong_argument_is_named(store, options):
    with pytest.raises(InputError, match=next(iter(options))):
        store.ask(search, FLOOD, **options)


def test_a_made_up_cursor_gives_an_empty_page(store):
    store.add(flood(0))
    assert store.ask(search, FLOOD, cursor="0-0").hits == ()
    assert store.ask(search, FLOOD, cursor="0-0-0-0-0", order="relevance").hits == ()
