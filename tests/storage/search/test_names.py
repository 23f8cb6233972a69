"""Names and quotations in the archive. Every article here is fiction."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import delete, text

from ringkas.entities.entity import Entity, Mention
from ringkas.entities.keys import name_key
from ringkas.errors import InputError
from storage.filters import Filters
from storage.names.counts import count_entities, count_regions, count_speakers
from storage.names.directory import list_names
from storage.names.entities import load_entity, named
from storage.names.joining import merge_names, separate_name
from storage.names.pruning import forget_unused
from storage.names.register import Identity, register, respell, short_names
from storage.names.speakers import latest_statements, who_was_quoted
from storage.search.counts import count
from storage.search.details import load_details
from storage.search.hits import search
from storage.search.selection import ArticleSelection
from storage.tables.names import names, short_forms
from storage.watchlists.matches import PreparedSearch, find_matches

SAID = "Pasokan bahan bakar tetap aman sampai akhir bulan ini di semua daerah"
CRASH = {
    "title": "Truk Tangki Pertamina Terguling di Kota Bandung",
    "text": "Truk tangki milik PT Pertamina terguling di Kota Bandung, Jawa Barat, pada Senin pagi. "
    f'"{SAID}," kata Direktur Utama Pertamina Budi Santoso. Pertamina akan menanggung semua kerugian warga.',
    "source": "satu",
    "label": "ekonomi",
}
MATCH = {
    "title": "Pemain Voli Senior Umumkan Pensiun",
    "text": "Pemain voli senior itu mengumumkan pensiun di Surabaya. Ia bermain selama dua belas tahun. "
    'Ia meraih tiga gelar. "Saya ingin melatih anak-anak di kampung," kata Budi Hartono. '
    "Acara itu didukung oleh Pertamina.",
    "source": "dua",
    "label": "olahraga",
}
FULL = "Menteri Keuangan Ratna Dewi Kusumawati meresmikan pasar. Menurut Ratna Dewi, pasar itu akan ramai."
SHORT = "Menteri Keuangan Ratna Dewi meninjau pelabuhan pada hari Senin."


@pytest.fixture(autouse=True)
def _no_names(store):
    store.execute(delete(names))
    store.execute(delete(short_forms))


def id_of(store, typed):
    (name_id,) = store.ask(named, typed)
    return name_id


def test_filters_by_entity_speaker_and_place(store):
    crash, match = store.add(CRASH, MATCH)
    assert store.find(entities=("pt pertamina (persero)",)) == [crash, match]
    assert store.find(speakers=("Budi Santoso",)) == store.find(places=("Jabar",)) == [crash]
    assert store.find(places=("Kota Surabaya",)) == store.find(places=("35",)) == [match]
    assert store.find(entities=("Orang Lain",)) == store.find(speakers=("Pertamina Lain",)) == []
    with pytest.raises(InputError, match="no province or regency"):
        Filters(places=("Atlantis",))


@pytest.mark.parametrize(
    "subject", [{"query": "Pertamina"}, {"entities": ("Pertamina",)}, {"query": "entity:Pertamina"}]
)
def test_about_and_passing_divide_the_matches(store, subject):
    crash, match = store.add(CRASH, MATCH)
    assert store.find(**subject, about=True) == [crash]
    assert store.find(**subject, passing=True) == [match]
    assert [hit.id for hit in store.ask(search, Filters(**subject), order="relevance").hits] == [crash, match]


def test_an_article_about_only_one_of_the_query_and_the_entity_is_a_passing_mention(store):
    crash, _ = store.add(CRASH, MATCH)
    both = {"query": "kerugian", "entities": ("Pertamina",)}
    assert (store.find(**both, about=True), store.find(**both, passing=True)) == ([], [crash])


def test_a_name_after_mentions_need_not_be_a_subject(store):
    _, match = store.add(CRASH, MATCH)
    assert store.find("pensiun mentions:Pertamina", about=True) == [match]
    assert store.find("pensiun entity:Pertamina", about=True) == []


def test_an_article_is_about_the_words_and_phrases_of_its_headline(store):
    crash, match = store.add(CRASH, MATCH)
    assert store.find('"truk tangki" OR pensiun', about=True) == [crash, match]
    assert store.find("guling", about=True) == store.find("kerugian", passing=True) == [crash]


def test_every_count_equals_its_search(store):
    store.add(CRASH, MATCH, FULL, SHORT)
    for given in {}, {"query": "Pertamina", "about": True}, {"query": "Pertamina", "passing": True}:
        filters = Filters(**given)
        for counting, field in (
            (count_entities, "entities"),
            (count_speakers, "speakers"),
            (count_regions, "places"),
        ):
            groups = store.ask(counting, filters).groups
            assert groups
            for one, size in groups:
                value = one.code if field == "places" else one.reference
                assert store.ask(count, filters.narrowed(field, value)).total == size


def test_an_article_with_two_names_of_an_entity_counts_once(store):
    store.add(CRASH | {"text": CRASH["text"] + ' "Kami mohon maaf," kata Budi Hartono.'}, MATCH)
    entity = store.change(merge_names, id_of(store, "Budi Hartono"), id_of(store, "Budi Santoso"))
    assert dict(store.ask(count_entities, Filters()).groups)[entity] == 2
    assert store.ask(count_speakers, Filters()).groups == [(entity, 2)]
    assert len(store.ask(latest_statements, Filters(), entity.reference)) == 3


@pytest.mark.parametrize("more", [{}, {"sources": ("satu", "dua")}])
def test_a_selection_knows_whether_it_exceeds_a_size(store, more):
    store.add(CRASH, MATCH, SHORT)
    with store.database.read() as connection:
        selection = ArticleSelection.of(connection, Filters(entities=("Pertamina",), **more))
        assert [selection.exceeds(size) for size in (1, 2)] == [True, False]


def test_outlets_are_found_but_not_ranked(store):
    store.add(CRASH | {"text": CRASH["text"] + " Sopirnya selamat, kata polisi kepada Liputan6.com, Senin."})
    ranked = [one.name for one, _ in store.ask(count_entities, Filters()).groups]
    assert "Pertamina" in ranked and "Liputan6.com" not in ranked
    (found,) = store.ask(list_names, Filters(), find="liputan6").names
    assert found.entity.name == "Liputan6.com"


@pytest.mark.parametrize("_opened", ["postgresql"], indirect=True)  # SQLite has one writer
def test_writers_of_different_names_do_not_wait_and_pruning_waits_for_them(store):
    known, first, second = (Identity(key, "organization", "") for key in ("abadi", "baru", "cahaya"))
    store.change(register, [(known, "PT ABADI")])
    with ThreadPoolExecutor() as others, store.database.write() as connection:
        ours = register(connection, [(known, "PT Abadi"), (first, "Baru")])
        theirs = others.submit(store.change, register, [(known, "Abadi"), (second, "Cahaya")]).result(60)
        assert theirs.ids[known] == ours.ids[known]
        others.submit(store.change, respell, theirs.better).result(60)
        pruning = others.submit(store.change, forget_unused)
        with pytest.raises(TimeoutError):
            pruning.result(0.3)
        respell(connection, ours.better)
        assert load_entity(connection, ours.ids[known]).name == "Abadi"
    pruning.result()


def test_who_was_quoted_and_what_they_said(store):
    crash, _ = store.add(CRASH, MATCH)
    (speaker,) = store.ask(who_was_quoted, Filters(query="Pertamina", about=True))
    assert (speaker.entity.name, speaker.role, speaker.articles) == (
        "Budi Santoso",
        "Direktur Utama Pertamina",
        1,
    )
    assert [(one.text, one.article_id) for one in speaker.statements] == [(SAID, crash)]
    assert store.ask(latest_statements, Filters(), "Budi Santoso") == list(speaker.statements)


def test_two_people_called_budi_stay_two(store):
    store.add(
        '"Jalan itu rusak," kata Budi, warga setempat.',
        '"Pelaku sudah ditangkap," kata Kapolsek Cilandak AKP Budi.',
        CRASH,
        MATCH,
    )
    speakers = store.ask(who_was_quoted, Filters())
    assert sorted(one.entity.name for one in speakers) == ["Budi", "Budi", "Budi Hartono", "Budi Santoso"]
    assert "Budi" not in [one.name for one, _ in store.ask(count_entities, Filters()).groups]


@pytest.mark.parametrize("order", [(FULL, SHORT), (SHORT, FULL)])
def test_a_short_form_joins_its_full_name_whichever_came_first(store, order):
    ids = [store.add(one)[0] for one in order]
    assert store.find(entities=("Ratna Dewi",)) == store.find(entities=("Ratna Dewi Kusumawati",)) == ids


def test_a_known_name_is_renamed_only_when_several_articles_give_a_fuller_one(store):
    ids, shown = store.add(SHORT), []
    for day in "Senin", "Selasa", "Rabu":
        ids += store.add(f"{FULL} Pasar dibuka pada hari {day}.")
        shown.append(store.ask(load_entity, id_of(store, "Ratna Dewi")).name)
        assert store.find(entities=("Ratna Dewi",)) == store.find(entities=("Ratna Dewi Kusumawati",)) == ids
    assert shown == ["Ratna Dewi", "Ratna Dewi", "Ratna Dewi Kusumawati"]


@pytest.mark.parametrize("order", [(FULL, SHORT), (SHORT, FULL)])
def test_a_short_form_of_two_full_names_joins_neither(store, order):
    ids = {one: store.add(one) for one in order}
    store.add(FULL.replace("Kusumawati", "Anggraini"))
    assert store.find(entities=("Ratna Dewi",)) == ids[SHORT]
    assert store.find(entities=("Ratna Dewi Kusumawati",)) == ids[FULL]


@pytest.mark.parametrize(
    ("full", "is_joined"),
    [
        ("Ratna Dewi Kusumawati", True),
        ("Ratna Dewi Jr", False),
        ("Ratna Dewi Dalam Berita", False),
        ("Ratna Dewi, Budi", False),
    ],
)
def test_only_a_fuller_name_of_the_same_person_takes_a_short_form(full, is_joined):
    mention = Mention(0, 0, len(full), full)
    person = Entity(full, "person", name_key(full, "person"), ("Ratna Dewi",), None, True, 0.9, (mention,))
    assert [alias for _, alias in short_names(person)] == ["Ratna Dewi"] * is_joined


def test_a_users_separation_outlasts_new_evidence(store):
    _, short = store.add(FULL, SHORT)
    store.change(separate_name, id_of(store, "Ratna Dewi"))
    store.add(FULL + " Pedagang senang.")
    assert store.find(entities=("Ratna Dewi",)) == [short]


def test_a_merged_name_takes_its_short_forms_along_and_back(store):
    full, short, crash = store.add(FULL, SHORT, CRASH)
    ratna, budi = id_of(store, "Ratna Dewi Kusumawati"), id_of(store, "Budi Santoso")
    assert store.change(merge_names, ratna, budi).name == "Budi Santoso"
    assert store.find(entities=("Ratna Dewi",)) == [full, short, crash]
    assert store.change(merge_names, budi, ratna).name == "Ratna Dewi Kusumawati"
    assert store.ask(load_entity, budi).id == ratna
    store.change(separate_name, budi)
    assert store.find(entities=("Ratna Dewi",)) == [full, short]


def test_a_hit_shows_the_sentence_with_the_name(store):
    body = " ".join(f"Panen padi di desa nomor {n} berlangsung lancar pekan ini." for n in range(30))
    lead = (
        "Petani di Karawang memulai panen padi pada Senin pagi. "
        "Harga gabah kering naik menjadi Rp6.500 per kilogram di tingkat penggilingan. "
        "Dinas pertanian memperkirakan hasil tahun ini mencapai tujuh ton per hektare."
    )
    store.add({"title": "Panen Padi", "text": f"{lead} {body} Ada PT Pertamina di sana. {body}"})
    (hit,) = store.ask(search, Filters(entities=("pertamina",))).hits
    assert (hit.excerpt, hit.excerpt_marks) == ("Ada PT Pertamina di sana.", ((4, 16),))


def test_a_fetched_dateline_is_a_place(store):
    (article_id,) = store.add({"text": "Harga beras naik di pasar induk.", "dateline": "BANDA ACEH"})
    assert store.find(places=("Aceh",)) == [article_id]


def test_details_and_views_have_names_and_quotations(store):
    (crash,) = store.add(CRASH)
    details = store.ask(load_details, crash)
    assert (details.entities[0].name, details.entities[0].about) == ("Pertamina", True)
    assert (details.quotes[0].speaker, details.quotes[0].text) == ("Budi Santoso", SAID)
    with store.database.read() as connection:
        places = "SELECT regency_code FROM view_entities WHERE name = 'Kota Bandung'"
        assert connection.scalar(text(places)) == "32.73"
        assert connection.scalar(text("SELECT speaker FROM view_quotations")) == "Budi Santoso"


QUERIES = {
    "title:Pertamina": [0],
    "judul:(pertamina OR voli)": [0, 1],
    'title:"truk tangki" kerugian': [0],
    "Pertamina -title:Pertamina": [1],
    "title:kerugian": [],
    "Pertamina -topic:olahraga": [0],
    "Pertamina NOT Topic:olahraga": [0],
    "-section:bola Pertamina": [0, 1],
    "source:satu OR source:dua": [0, 1],
    "source: dua": [1],
    "source:(satu OR tiga) -topic:(olahraga OR politik)": [0],
    'speaker:"Budi Hartono" OR place:Jabar': [0, 1],
    "entity:Pertamina -place:Surabaya": [0],
    "tangki atau voli": [0, 1],
    "Pertamina: truk": [0],
    "McDonald": [2],
    "McDonald's": [2],
    "title:McDonald": [2],
    "Pegadaian kredit": [3],
    "pegadaian kredit": [3, 4],
}


def test_prefixes_mean_the_same_in_search_and_in_watchlists(store):
    ids = store.add(
        CRASH,
        MATCH,
        {"title": "McDonald's Buka Gerai", "text": "Gerai baru itu ramai."},
        "PT Pegadaian menyalurkan kredit usaha.",
        "Warga menggadaikan motor karena kredit macet.",
    )
    for query, wanted in QUERIES.items():
        assert store.find(query) == [ids[n] for n in wanted], query
        fits = store.ask(find_matches, {"one": PreparedSearch.of(Filters(query=query))}, ids)
        assert sorted(fit.article_id for fit in fits) == [ids[n] for n in wanted], query
    assert store.find("Pertamina", headline=True) == [ids[0]]
    assert (
        store.find("Pertamina", not_topics=("Olahraga",))
        == store.find("Pertamina", not_sources=("dua",))
        == [ids[0]]
    )


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("titel:Pertamina", "titel: is not a prefix"),
        ("banjir -author:budi", "author: is not a prefix"),
        ("banjir topic:", "topic: needs a value"),
        ("banjir OR topic:ekonomi", "cannot share an OR"),
        ("tone:marah", "marah"),
        ("place:Atlantis", "no province or regency"),
    ],
)
def test_a_wrong_prefix_is_refused(store, query, message):
    with pytest.raises(InputError, match=message):
        store.find(query)


def test_random_queries_are_refused_or_divide_into_about_and_passing(store):
    ids = store.add(CRASH, MATCH, FULL)
    pieces = ["Pertamina", "voli", "truk", "ratna", "title:", "-title:", "topic:", "entity:", "place:Jabar"]
    pieces += ["ekonomi", "OR", "atau", "NOT", "(", ")", "-(", "-", '"', ":"]
    chance, answered = random.Random(0), 0
    for _ in range(60):
        query = " ".join(chance.choices(pieces, k=chance.randint(1, 5)))
        try:
            found = store.find(query)
        except InputError:
            continue
        answered += 1
        assert sorted(store.find(query, about=True) + store.find(query, passing=True)) == found, query
        fits = store.ask(find_matches, {"one": PreparedSearch.of(Filters(query=query))}, ids)
        assert sorted(fit.article_id for fit in fits) == found, query
    assert answered > 30
