"""Every article here is fiction."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ringkas
from ringkas.entities.entity import DATELINE, HEADLINE
from ringkas.entities.finder import entities_version
from ringkas.text.document import preprocess

TITLE = "Kejagung Periksa Direktur Sinar Gemilang, Ratna Wulandari Buka Suara"
TEXT = """BANDUNG, KOMPAS.com - Kejaksaan Agung (Kejagung) memeriksa Direktur Utama PT Sinar Gemilang Tbk \
Ratna Wulandari Kusuma di Kota Bandung, Jawa Barat, Senin (9/6/2025).

"Ratna Wulandari diperiksa sebagai saksi," kata Kapolres Garut AKBP Hendra Saputra. Menurut Hendra, Kejagung
meminta bantuan polisi di Jabar. Ratna tiba dari Singapura pada pagi hari."""


def by_name(text, title=None):
    return {entity.name: entity for entity in ringkas.find_entities(text, title)}


def test_finds_each_kind_without_titles_or_offices():
    kinds = {name: entity.kind for name, entity in by_name(TEXT, TITLE).items()}
    assert kinds == {
        "Kota Bandung": "place",
        "Kejaksaan Agung": "organization",
        "PT Sinar Gemilang Tbk": "organization",
        "Ratna Wulandari Kusuma": "person",
        "Jawa Barat": "place",
        "Garut": "place",
        "Hendra Saputra": "person",
        "Singapura": "place",
    }


def test_joins_the_short_forms_of_a_name():
    found = by_name(TEXT, TITLE)
    assert found["Kejaksaan Agung"].mentions == ["Kejagung", "Kejaksaan Agung", "Kejagung", "Kejagung"]
    assert found["Ratna Wulandari Kusuma"].aliases == ("Ratna Wulandari", "Ratna")
    assert found["Hendra Saputra"].mentions == ["Hendra Saputra", "Hendra"]
    assert found["Jawa Barat"].aliases == ("Jabar",)
    assert found["Kota Bandung"].occurrences[0] == (DATELINE, 0, 7, "BANDUNG")


@pytest.mark.parametrize(
    ("text", "name", "alias"),
    [
        (
            "Dinas Pengelola Sungai (DPS) menutup pintu air. DPS meminta maaf.",
            "Dinas Pengelola Sungai",
            "DPS",
        ),
        ("Saham PT Bumi Lestari Tbk (LSTR) naik. Saham LSTR ramai.", "PT Bumi Lestari Tbk", "LSTR"),
        ("Polisi menangkap Rahmat Hidayat alias Ucok di pasar.", "Rahmat Hidayat", "Ucok"),
        ("Ketua Partai Gerindra datang. Kader Gerindra menyambutnya.", "Partai Gerindra", "Gerindra"),
        (
            "Bupati Muhammad Fatoni datang. Pria yang akrab disapa Toni itu lalu berpidato.",
            "Muhammad Fatoni",
            "Toni",
        ),
    ],
)
def test_joins_the_names_that_an_article_defines(text, name, alias):
    assert by_name(text)[name].aliases == (alias,)


def test_keeps_apart_two_people_with_one_first_name():
    found = by_name("Menteri Budi Santoso bertemu Budi Hartono. Menurut Budi, harga akan turun.")
    assert [entity.mentions for entity in found.values()] == [["Budi Santoso"], ["Budi Hartono"], ["Budi"]]


def test_keeps_apart_a_company_and_its_subsidiary():
    found = by_name("PT Pertamina Patra Niaga menambah stok. Pertamina juga membuka posko.")
    assert [entity.key for entity in found.values()] == ["pertamina patra niaga", "pertamina"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Laba PT Pertamina (Persero) naik.", "Laba Pertamina naik."),
        ("Ia dipanggil Kejagung kemarin.", "Ia dipanggil Kejaksaan Agung kemarin."),
        ("Presiden Jokowi tiba.", "Presiden Joko Widodo tiba."),
        ("Hujan turun di Jateng.", "Hujan turun di Provinsi Jawa Tengah."),
        ("Ia terbang ke Tiongkok.", "Ia terbang ke China."),
    ],
)
def test_a_name_has_one_key_in_every_article(first, second):
    [one], [other] = ringkas.find_entities(first), ringkas.find_entities(second)
    assert (one.kind, one.key) == (other.kind, other.key)


def test_an_article_is_about_its_headline_and_not_its_asides():
    about = {name for name, entity in by_name(TEXT, TITLE).items() if entity.about}
    assert about == {"Kejaksaan Agung", "PT Sinar Gemilang Tbk", "Ratna Wulandari Kusuma"}


@pytest.mark.parametrize(
    ("title", "text", "sponsor"),
    [
        (
            "Dewi Anggraini Pensiun Usai Bawa Pertamina Juara",
            "Pevoli Dewi Anggraini pensiun. Ia membawa Jakarta Pertamina Enduro juara. Pertamina menang 3-0.",
            "pertamina",
        ),
        ("Hasil BRI Liga 1: Persib Menang", "Persib menang di BRI Liga 1. Laga BRI Liga 1 itu ramai.", "bri"),
    ],
)
def test_a_team_or_league_named_after_its_sponsor_is_not_about_the_sponsor(title, text, sponsor):
    subjects = [entity for entity in ringkas.find_entities(text, title) if entity.about]
    assert subjects
    assert sponsor not in [alias.lower() for entity in subjects for alias in (entity.name, entity.key)]


@pytest.mark.parametrize(
    "title",
    [
        "Prabowo Resmikan Pabrik Baru Pertamina Di Karawang",
        "Prabowo resmikan pabrik baru Pertamina di Karawang",
        "PRABOWO RESMIKAN PABRIK BARU PERTAMINA DI KARAWANG",
    ],
)
def test_reads_a_headline_in_any_case(title):
    found = [(entity.name.title(), entity.kind) for entity in ringkas.find_entities("", title)]
    assert found == [("Prabowo", "person"), ("Pertamina", "organization"), ("Karawang", "place")]


def test_analyze_gives_the_same_results():
    analysis = ringkas.analyze(TEXT, TITLE)
    assert analysis.entities == ringkas.find_entities(TEXT, TITLE)
    assert analysis.quotes == ringkas.find_quotes(TEXT, TITLE) != []
    assert len(entities_version()) == 8


@pytest.mark.parametrize("text", ["", " ", "tidak ada nama di sini.", "123 !!!", [], ["", "..."]])
def test_a_text_without_names_has_none(text):
    assert ringkas.find_entities(text) == []


PIECES = st.sampled_from(
    [
        *TEXT.split(),
        *'"“”(),.:-/\n',
        "alias",
        "dan",
        "mengatakan",
        "ujarnya",
        "Ia",
        "İstanbul",
        "Ǆ",
        "ß",
        "😀",
        "H",
    ]
)
TEXTS = st.lists(st.tuples(PIECES, st.sampled_from([" ", " ", ""])).map("".join), max_size=40).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS | st.lists(TEXTS, max_size=3), TEXTS)
def test_offsets_point_at_the_words_in_any_text(text, title):
    document = preprocess(text, title)
    texts = {n: sentence.text for n, sentence in enumerate(document.sentences)}
    texts |= {HEADLINE: document.title and document.title.text, DATELINE: document.dateline}
    entities = ringkas.find_entities(text, title)
    mentions = sorted(mention for entity in entities for mention in entity.occurrences)
    assert all(texts[sentence][start:end] == written != "" for sentence, start, end, written in mentions)
    assert all(a.sentence < b.sentence or a.end <= b.start for a, b in pairwise(mentions))
    for quote in ringkas.find_quotes(text, title):
        assert texts[quote.sentence][quote.start] == quote.text[0]
        assert texts[quote.last_sentence][quote.end - 1] == quote.text[-1]
        assert quote.speaker == (None if quote.entity is None else entities[quote.entity].name)


@pytest.mark.parametrize("country", ["Israel", "Iran", "Palestina", "Suriah"])
def test_a_country_is_found_wherever_it_stands(country):
    for text in f"{country} menutup pasar itu.", f"Warga menuding tank {country} merusak pasar itu.":
        assert by_name(text)[country].kind == "place"


def test_an_everyday_word_does_not_lengthen_a_name():
    text = (
        "Video itu diunggah penyanyi Darto Sumarno Official pada Senin. Darto Sumarno mengaku senang."
        " Penonton memuji Darto Sumarno."
    )
    assert [name for name in by_name(text) if "Darto" in name] == ["Darto Sumarno"]
