from datetime import datetime

from sqlalchemy import update

from storage.archive import articles as article_store
from storage.archive import exports
from storage.filters import Filters
from storage.search.facets import filter_values
from storage.search.hits import search
from storage.tables.articles import articles


def at(text):
    return {"published_at": datetime.fromisoformat(text)}


def test_a_label_outranks_the_models_topic_and_is_certain(store):
    first, second = store.add({}, {})
    store.execute(update(articles).values(topic="ekonomi", confidence=0.6))
    store.change(article_store.set_label, second, "hukum")
    assert store.find(topics=("ekonomi",)) == store.find("kabar", topics=("Ekonomi",)) == [first]
    assert store.find(topics=("hukum",)) == store.find(min_confidence=0.9) == [second]
    assert store.find(min_confidence=0.6) == [first, second]
    store.change(article_store.set_label, second, None)
    assert store.find(topics=("ekonomi", "sains")) == [first, second]


def test_source_region_and_section_in_any_letter_case(store):
    national, jatim, bali = store.add(
        {"section": "Ékonomi"},
        {"source": "tribun", "region": "jatim", "section": "éKONOMI"},
        {"source": "tribun", "region": "bali"},
    )
    assert store.find(sources=("Tribun",)) == store.find(regions=("regional",)) == [jatim, bali]
    assert store.find(regions=("national",)) == [national]
    assert store.find("kabar", regions=("national", "BALI")) == [national, bali]
    assert store.find(sections=("ÉKONOMI",)) == [national, jatim]
    assert store.find(sections=("ékonomi",), sources=("tribun",)) == [jatim]
    assert store.find(sources=("%",)) == store.find("kabar", regions=("aceh",)) == []
    assert store.ask(search, Filters(sources=("tempo",)), fold=True).hits == ()
    found = store.ask(filter_values)
    assert (found.sources, found.regions, found.sections) == (
        ("antara", "tribun"),
        ("bali", "jatim"),
        ("Ékonomi",),
    )


def test_days_are_the_users_days(store):
    before, first, last, after = store.add(
        at("2026-08-11T23:59:59.9999+07:00"),
        at("2026-08-12T00:00:00+07:00"),
        at("2026-08-12T23:59:59+07:00"),
        at("2026-08-13T00:00:00+07:00"),
    )
    day = {"since": "2026-08-12", "until": "2026-08-12"}
    assert store.find(**day) == store.find("kabar", **day) == [first, last]
    assert store.find(**day, zone="UTC") == [last, after]
    assert store.find(until="11/08/2026") == [before]


def test_articles_from_absurd_years_are_still_found(store):
    ids = store.add(at("0001-01-02T00:00Z"), at("1945-08-17T10:00+07:00"), at("9999-12-30T00:00Z"))
    assert store.find("kabar") == ids
    assert store.find(since="1945-08-17", until="1945-08-17") == [ids[1]]


def test_a_story_can_be_asked_for(store):
    inside, _ = store.add({}, {})
    store.execute(update(articles).filter_by(id=inside).values(story_id=9000))
    assert store.find(story=9000) == store.find("kabar", story=9000) == [inside]


def test_articles_that_await_analysis_are_left_out(store):
    store.add({}, analyse=False)
    assert store.find() == store.find("-lain") == []


def test_an_export_runs_by_id_through_its_chunks_and_skips_what_is_pruned_meanwhile(store, monkeypatch):
    monkeypatch.setattr("storage.archive.exports._CHUNK", 2)
    ids = store.add("Lain soal.", *(at(f"2026-08-{day}T00:00Z") for day in range(20, 15, -1)))
    rows = exports.rows(store.database, Filters(query="kabar"))
    assert next(rows)["id"] == ids[1]
    store.change(article_store.remove, ids[3:5])
    assert [row["id"] for row in rows] == [ids[2], ids[5]]
