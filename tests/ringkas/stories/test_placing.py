"""All reports here are fiction."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.entities.finder import find_document_entities
from ringkas.stories.centroids import centroid_of
from ringkas.stories.evidence import fit
from ringkas.stories.grouping import Arrival, Grouping
from ringkas.text.document import preprocess
from tests.support.events import FERRY, HARVEST, MUSEUM, NOON, report


def arrival(number, one):
    document = preprocess(one["text"], one["title"])
    when, entities = (one["published_at"], one.get("dated", True)), find_document_entities(document)
    return Arrival(number, centroid_of(document, one["source"], *when, entities))


def stories(*reports):
    grouping = Grouping()
    return [grouping.place(arrival(number, one)) for number, one in enumerate(reports, 1)]


def later(one, days):
    return one | {"published_at": one["published_at"] + timedelta(days=days)}


@given(st.permutations(list(zip("fffmmh", [*FERRY, *MUSEUM, HARVEST], strict=True))))
def test_each_event_is_one_story_in_any_order(shuffled):
    events, reports = zip(*shuffled, strict=True)
    placed = stories(*reports)
    assert len(set(placed)) == len(set(zip(events, placed, strict=True))) == 3


@pytest.mark.parametrize("start", range(6))
@pytest.mark.parametrize(("days", "same"), [(2, True), (-2, True), (4, False), (-4, False), (365, False)])
def test_a_story_reaches_a_few_days_either_way(start, days, same):
    assert stories(later(FERRY[0], start), later(FERRY[1], start + days)) == [1, 1 if same else 2]


def test_a_piece_that_recurs_daily_does_not_make_an_endless_story():
    placed = stories(*(later(HARVEST, day) for day in range(30)))
    assert max(map(placed.count, placed)) <= 8


GOLD = (
    "Harga emas Antam hari ini naik Rp{0}.000 per gram | Harga emas batangan Antam naik Rp{0}.000 per gram."
)
INDEX = (
    "IHSG Ditutup Menguat ke Level 7.{0}00 | IHSG ditutup menguat ke level 7.{0}00 berkat saham perbankan."
)
WEATHER = "Prakiraan Cuaca {0} Hari Ini: Hujan Ringan | BMKG memprakirakan {0} diguyur hujan ringan sore ini."
STARS = "Ramalan Zodiak {0}: Cinta, Karier, Keuangan | Ramalan zodiak {0} soal cinta, karier, dan keuangan."
PREVIEW = (
    "Prediksi Skor {0} vs {1} di Liga 1 | Laga {0} melawan {1} tersaji pada pekan ke-24 Liga 1 musim ini."
)
RESULT = (
    "Hasil Liga 1: {0} Menang 2-1 atas {1} | Pada pekan ke-24 Liga 1, {0} menang 2-1 atas {1} di kandang."
)
FLOOD = "Banjir rendam ratusan rumah di {0} | Banjir merendam ratusan rumah di {0} akibat luapan sungai."
ERUPTION = "Gunung Merbuk erupsi pada {0} pagi | Gunung Merbuk erupsi dengan kolom abu setinggi 800 meter."
ANSWERS = "Kunci Jawaban IPS Kelas 8 Halaman {0} | Inilah kunci jawaban IPS kelas 8 Kurikulum Merdeka."
DIVIDEND = "Emiten {0} Tebar Dividen Tunai | PT Maju Tbk ({0}) membagikan dividen tunai tahun buku 2025."
DONATION = "PT {0} salurkan ratusan hewan kurban | PT {0} menyalurkan ratusan hewan kurban kepada warga."
BOARD = "PT {0} rombak direksi dan komisaris | Rapat pemegang saham PT {0} merombak direksi dan komisaris."
SHARED = " Keterangan resmi dirilis melalui laman daring dan diperbarui secara berkala oleh petugas piket."


@pytest.mark.parametrize(
    ("form", "one", "other", "hours"),
    [
        (GOLD, [5], [5], 24),
        (INDEX, [1], [2], 24),
        (WEATHER, ["Surabaya"], ["Malang"], 0),
        (WEATHER, ["Labuha"], ["Tobelo"], 0),
        (WEATHER, ["Jakarta Barat"], ["Jakarta Timur"], 0),
        (WEATHER, ["Surabaya"], ["Surabaya"], 24),
        (STARS, ["Aries"], ["Leo"], 0),
        (PREVIEW, ["Persib", "Arema"], ["Persija", "PSM"], 0),
        (PREVIEW, ["Persib", "Arema"], ["Persib", "PSM"], 48),
        (PREVIEW, ["Bali United", "Borneo FC"], ["Madura United", "Borneo FC"], 48),
        (RESULT, ["Persib", "Arema"], ["Persija", "PSM"], 0),
        (FLOOD, ["Demak"], ["Kudus"], 0),
        (FLOOD, ["Kabupaten Tambrauw"], ["Kabupaten Maybrat"], 0),
        (FLOOD, ["Aceh Utara"], ["Aceh Barat"], 0),
        (ERUPTION, ["Selasa"], ["Rabu"], 24),
        (ANSWERS, [41], [57], 0),
        (DIVIDEND, ["MJUA"], ["MJUB"], 0),
        (DONATION, ["Kejora Abadi"], ["Samudra Lestari"], 0),
        (BOARD, ["Kejora Abadi"], ["Samudra Lestari"], 0),
    ],
)
def test_a_form_filled_in_otherwise_is_another_story(form, one, other, hours):
    def filled(blanks, source, hours):
        title, text = form.format(*blanks).split(" | ")
        return report(source, title, text + SHARED, hours)

    assert stories(filled(one, "antara", 0), filled(other, "tribun", hours), filled(one, "detik", 1)) == [
        1,
        2,
        1,
    ]


def test_undated_gold_prices_are_not_taken_for_one_days():
    reports = [report("arsip", *GOLD.format(n).split(" | "), dated=False) for n in (5, 7)]
    assert stories(*reports) == [1, 2]


def test_being_imported_at_one_moment_is_no_sign_of_one_event():
    def odds(dated):
        return fit(*(arrival(1, one | {"published_at": NOON, "dated": dated}).centroid for one in FERRY[:2]))

    assert 0 < odds(dated=False) < odds(dated=True) - 0.5


def test_the_work_for_a_report_is_bounded_however_many_stories_share_its_terms():
    grouping = Grouping()
    for number in range(1, 300):
        grouping.place(arrival(number, report("tribun", *ANSWERS.format(number).split(" | "))))
    assert len(grouping.stories) == 299
    assert max(map(len, grouping.keys.values())) <= 7
    assert len(grouping.candidates(arrival(300, report("tribun", *ANSWERS.format(7).split(" | "))))) <= 5


@given(st.text(max_size=40), st.lists(st.sampled_from(["vs", "di", "cuaca", "besok", "menang", "dan", "7"])))
def test_any_headline_can_be_placed(noise, words):
    assert stories(report("antara", " ".join([noise, *words]), "Dan itu ada.")) == [1]
