import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ringkas.errors import InputError
from storage.filters import Filters
from storage.search.hits import search

# Fiction.
TEXTS = {
    "rice": {"title": "Pasar Induk Sepi", "text": "Pedagang menaikkan harga beras di Bali pada Jum'at pagi."},
    "fuel": "Kenaikan harga BBM sebesar Rp1.500 berlaku pukul 14:30 di Bekasi.",
    "cars": "Mobil bekas membanjiri pasar saat arus balik. Satu bal kain ikut dijual.",
    "virus": "Anak-anak mendapat vaksin Covid-19 pada hari Jumat di sebuah kafé.",
    "city": "Wali kota Serang menjamu Ganjar di rute Jakarta-Bandung.",
    "match": "Penyerang itu diganjar kartu merah, dan seorang anak menangis karena covid.",
}
FINDS = {
    "kenaikan harga": "rice fuel",
    "Kenaikan harga": "rice fuel",
    "KENAIKAN HARGA": "rice fuel",
    "naik": "rice fuel",
    "kenaikan dari harga": "rice fuel",
    "induk beras": "rice",
    '"kenaikan harga"': "fuel",
    "“harga beras”": "rice",
    '"beras harga"': "",
    '"beras di Bali"': "rice",
    '"beras Bali"': "",
    '"sepi pedagang"': "",
    '"harga beras': "rice",
    "di": "rice fuel virus city",
    "Bali": "rice",
    "bali": "rice",
    "balik": "cars",
    "bekasi": "fuel",
    "bekas": "cars",
    "Serang": "city",
    "Ganjar": "city",
    "serang": "city match",
    "covid-19": "virus",
    "COVID 19": "virus",
    "covid": "virus match",
    "anak-anak": "virus match",
    '"anak-anak"': "virus",
    "jum'at": "rice virus",
    "Jum’at": "rice virus",
    "kafe": "virus",
    "Rp1.500 14.30": "fuel",
    "Bandung": "city",
    "Jakarta-Bandung": "city",
    "beras OR vaksin": "rice virus",
    "harga Bali OR Serang": "rice",
    "(harga Bali) OR Serang": "rice city",
    "harga AND NOT BBM": "rice",
    "harga -beras": "fuel",
    'harga -"beras harga"': "rice fuel",
    'harga -"harga beras"': "fuel",
    "-harga": "cars virus city match",
    "-(harga OR covid) -mobil": "city",
    "beras OR -pasar": "rice fuel virus city match",
    "OR beras OR ) (": "rice",
    "beras ATAU vaksin": "rice virus",
    "beras | vaksin": "rice virus",
    "HARGA DAN BBM": "fuel",
    "harga –beras": "fuel",
    "harga – beras": "rice",
    "???": "",
    "  ": "rice fuel cars virus city match",
}


def test_queries_find_what_they_mean(store):
    names = dict(zip(store.add(*TEXTS.values()), TEXTS, strict=True))
    assert {query: " ".join(names[id] for id in store.find(query)) for query in FINDS} == FINDS


@pytest.mark.parametrize(
    "forms", [("Rp1.500", "Rp 1.500", "Rp. 1.500"), ("U17", "U-17"), ("covid19", "Covid-19"), ("G20", "G-20")]
)
def test_letters_and_digits_are_found_however_a_portal_spaces_them(store, forms):
    ids = store.add(*(f"Kabar soal {form} kemarin." for form in forms))
    store.add("Harga Rp 2.000 untuk 1.500 orang, U-20, G 7 dan covid pada tanggal 17, 19 dan 20.")
    for form in forms:
        assert store.find(form) == store.find(f'"{form}"') == ids, form
        assert all(hit.summary_marks for hit in store.ask(search, Filters(query=form)).hits)
        assert not set(store.find(f"-{form}")) & set(ids)


def test_a_hyphen_may_be_missing_in_the_article_but_not_between_numbers(store):
    joined, hyphenated, ten = store.add("Kader PDIP hadir.", "Kader PDI-P menang 1-0.", "Ada 10 kader.")
    assert store.find("PDI-P") == [joined, hyphenated]
    assert (store.find("1-0"), store.find("10")) == ([hyphenated], [ten])


def test_a_few_articles_are_read_without_the_index_and_give_the_same(store, monkeypatch):
    monkeypatch.setattr("storage.search.selection.FEW", 100)
    names = dict(zip(store.add(*TEXTS.values()), TEXTS, strict=True))
    assert {query: " ".join(names[id] for id in store.find(query, since="1d")) for query in FINDS} == FINDS


@pytest.mark.parametrize("query", ["panen", '"panen raya"', "tikus"])
def test_common_and_rare_words_both_come_newest_first(store, monkeypatch, query):
    monkeypatch.setattr("storage.search.selection.FEW", 5)
    ids = store.add(*["Panen raya diganggu tikus."] * 3, *["Panen raya dimulai."] * 9)
    expected = ids[:3] if query == "tikus" else ids
    assert [hit.id for hit in store.ask(search, Filters(query=query), limit=2).hits] == expected[:-3:-1]


def test_phrases_are_found_at_the_end_of_a_very_long_article(store):
    filler = " ".join(f"Warga dan petani membahas panen ke-{n} di balai." for n in range(2500))
    ids = store.add(f"{filler} Lumbung dan sawah selamat. {'x' * 5000}")
    assert store.find('"lumbung dan sawah"') == store.find("x" * 900) == ids
    assert store.find('"sawah dan lumbung"') == []


def test_any_combination_of_operators_means_what_sets_do(store):
    chance, words = random.Random(1), ["kopi", "teh", "gula", "susu"]
    texts = [" ".join(chance.choices(words, k=4)) for _ in range(25)]
    stored = dict(zip(store.add(*texts), texts, strict=True))

    def made_up(depth):
        if not depth or chance.random() < 0.2:
            phrase = " ".join(chance.choices(words, k=chance.choice([1, 2])))
            return f'"{phrase}"', {id for id, text in stored.items() if phrase in text}
        (left, some), (right, others) = made_up(depth - 1), made_up(depth - 1)
        return chance.choice(
            [
                (f"({left} {right})", some & others),
                (f"({left} OR {right})", some | others),
                (f"(-{left})", stored.keys() - some),
            ]
        )

    for query, expected in (made_up(4) for _ in range(60)):
        assert store.find(query) == sorted(expected), query


PIECES = st.sampled_from(
    [*"\"'()-*:^&|!\\_%{}+.,<> ", " OR ", " NOT ", "NEAR", "harga", "19", "⑴", "ﷺ", "́", "İ", "＇"]
)


def test_nothing_that_can_be_typed_upsets_a_database(store):
    store.add(*TEXTS.values(), "Aneh ⑴ ﷺ a\\b c_d 5% ＂x＂ İzmir 中文 <b>tebal</b>.")

    @settings(max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.lists(PIECES | st.text(max_size=3), max_size=12).map("".join))
    def check(query):
        try:
            ranked = store.ask(search, Filters(query=query), order="relevance").hits
        except InputError as error:
            assert "not text" in str(error) or "nested" in str(error)
        else:
            assert sorted(hit.id for hit in ranked) == store.find(query)

    check()


def test_the_largest_query_allowed_runs(store):
    ids = store.add("Harga beras naik.")
    nested = "a1 OR -(b1 c1 OR -(" + "menaikkan d1 OR -(" * 3 + "-kenaikan OR e1" + ")" * 5
    assert store.find(f"beras OR ({nested.replace('-(b1 c1 OR -(', '-(')}") == ids
    assert store.find(nested) == ids
    assert store.find(" OR ".join(["kenaikan"] * 64)) == ids


@pytest.mark.parametrize(
    ("query", "cause"),
    [("a1 " * 65, "65 words"), ("(" * 6 + "a", "nested"), ("a" * 1001, "1,001 characters")],
)
def test_a_query_past_the_limits_is_refused(store, query, cause):
    with pytest.raises(InputError, match=cause):
        store.find(query)
