"""The rules of `learned`. A query pushes the sentence under test to the front. All text is fiction."""

import pytest

from ringkas import summarize
from tests.support.fiction import SENTENCES, TITLE

LEAD, *_, FARMERS, ROUTES, BOATS = SENTENCES


def indices(text, query=None, **options):
    return [sentence.index for sentence in summarize(text, TITLE, query=query, **options).sentences]


def test_a_quotation_comes_whole():
    assert indices(SENTENCES, "truk sayur") == [0, 2, 3]


@pytest.mark.parametrize("count", range(1, 9))
def test_no_length_cuts_a_quotation(count):
    picked = indices(SENTENCES, sentences=count)
    assert (2 in picked) == (3 in picked)


def test_a_quotation_that_is_never_closed_is_left_out():
    assert indices([LEAD, '"Kami senang sekali dengan jembatan baru.', ROUTES], sentences=9) == [0, 2]


@pytest.mark.parametrize(
    "sentence",
    [
        "Ia meminta lampu dipasang.",
        "Menurut dia, lampu perlu dipasang.",
        "Pemerintah Wanasari, kata dia, akan memasang lampu.",
        "Menurutnya, lampu perlu dipasang.",
        "Selain itu, mereka meminta lampu.",
        "Hal itu membuat lampu diperlukan.",
        "Namun, lampu belum dipasang.",
        "Meski demikian, lampu belum dipasang.",
        "Oleh karena itu, lampu segera dipasang.",
        "Salah satunya melewati lampu merah.",
        "Rute tersebut belum punya lampu.",
        "Dijelaskannya, lampu perlu dipasang.",
        "Seperti halnya jalan desa yang belum punya lampu.",
        "Terutama bagi pengendara tanpa lampu.",
        "Mulai dari rambu hingga lampu.",
        "Cocok untuk pengendara tanpa lampu.",
        "Terlihat saat lampu padam.",
        "Ya, lampu belum dipasang.",
        "Dari jumlah itu, dua belum punya lampu.",
        "Tak heran jika warga meminta lampu.",
        "Karena itulah warga meminta lampu.",
        "Satu di antaranya belum punya lampu.",
        "Ada yang meminta lampu.",
        "Membuat warga meminta lampu.",
        "Selain itu juga dipasangi lampu, rambu dan pagar.",
    ],
)
def test_a_sentence_that_points_back_brings_what_it_points_at(sentence):
    assert indices([LEAD, FARMERS, BOATS, ROUTES, sentence], "lampu", sentences=2) == [3, 4]


@pytest.mark.parametrize(
    "sentence",
    [
        "Saat ini lampu belum dipasang.",
        "Dikutip dari laman dinas, lampu belum dipasang.",
        "Dinas belum memasang lampu.",
        "Tahun ini lampu akan dipasang.",
        "Camat Darto mengatakan dia akan memasang lampu.",
        "Mereka yang melintas wajib menyalakan lampu.",
        "Pertama kali lampu dinyalakan pada Selasa.",
        "Seperti dilaporkan warga, lampu belum dipasang.",
        "Seperti biasa, lampu dinyalakan petang hari.",
        "Mulai Selasa lampu dinyalakan petang hari.",
    ],
)
def test_a_sentence_that_only_seems_to_point_back_stands_alone(sentence):
    assert indices(
        [LEAD, FARMERS, ROUTES, sentence, "Lampu hias juga dijual pedagang di tepi jalan desa."],
        sentence,
        sentences=1,
    ) == [3]


def test_a_pronoun_is_served_by_an_earlier_pick_about_the_same_person():
    text = [
        "Bupati Ratna Wulandari membuka Jembatan Kali Sarang pada Senin pagi.",
        '"Semoga awet sampai anak cucu," kata Ratna di lokasi.',
        "Ia meminta lampu segera dipasang di sepanjang jembatan.",
    ]
    assert indices(text, "lampu bupati", sentences=2) == [0, 2]
    text[1] = '"Semoga awet sampai anak cucu," kata Camat Darto di lokasi.'
    assert indices(text, "lampu bupati", sentences=2) != [0, 2]
    assert indices(text, "lampu") == [0, 1, 2]


@pytest.mark.parametrize(
    "sentence",
    [
        "Darto berjanji memasang lampu.",
        "Pekan depan, kata Darto, lampu dipasang.",
        "Dikatakan Darto, lampu segera dipasang.",
    ],
)
def test_a_bare_name_brings_its_introduction(sentence):
    text = [LEAD, "Camat Wanasari Darto Sumarno ikut hadir di lokasi.", FARMERS, sentence]
    assert indices(text, "lampu", sentences=2) == [1, 3]


@pytest.mark.parametrize(
    "opening", ["Sementara itu", "Ternyata", "Tentu saja", "Untuk diketahui", "Kali ini"]
)
def test_a_summary_does_not_open_with_an_aside(opening):
    assert indices([LEAD, FARMERS, f"{opening}, lampu belum dipasang."], "lampu", sentences=2) == [0, 2]


def test_a_lead_that_lost_its_full_stop_is_kept_but_one_cut_short_is_not():
    lead = "Pemerintah Wanasari membuka Jembatan Kali Sarang untuk semua kendaraan pada Senin pagi di desa"
    assert indices([lead, FARMERS, ROUTES]) == [0, 1, 2]
    assert indices([lead, "Sarang Hulu.", FARMERS, ROUTES]) == [2, 3]
    assert 0 not in indices([lead, "(dusun) yang terletak di tepi sungai itu.", FARMERS, ROUTES])


@pytest.mark.parametrize(
    "line",
    [
        "Dampak Jembatan bagi Warga",
        "Lalu, berapa biaya jembatan di Wanasari?",
        "Berikut rincian biaya proyek daerah.",
        "Rincian biaya proyek adalah:",
        "1. Pengaspalan jalan menuju desa.",
        "- pengaspalan jalan menuju desa;",
        "Bupati Ratna (kiri) menggunting pita.",
        "Kepala Dinas PU Wanasari Darto Sumarno.",
        "Menurut catatan dinas, inilah foto proyek terbaru.",
        "Simak ulasan lengkap dari redaksi.",
        "Siaran peresmian jembatan dapat ditonton dengan klikdi sini.",
        "Biaya proyek jembatan itu menarik untuk dibahas.",
        "Artikel kali ini memuat biaya proyek jembatan daerah.",
        "Jembatan baru itu ramai sekali pic.twitter.com/abc123.",
    ],
)
def test_headings_teasers_captions_and_list_items_are_left_out(line):
    assert indices([LEAD, line, FARMERS, ROUTES]) == [0, 2, 3]


def test_a_lead_that_is_nearly_all_names_is_no_table():
    lead = (
        "Dinas Pekerjaan Umum (PU) Kabupaten Wanasari membuka Jembatan Kali Sarang, Desa Lirih, Senin (9/6)."
    )
    assert 0 in indices([lead, FARMERS, ROUTES])


def test_a_near_repeat_is_left_out_even_when_redundancy_weighs_nothing():
    again = "Jembatan Kali Sarang dibuka Pemerintah Wanasari setelah dibangun selama dua tahun."
    assert indices([LEAD, again, FARMERS, ROUTES], lambda_=1) == [0, 2, 3]
    assert len(indices([LEAD] * 5)) == 1


def test_the_same_words_with_other_figures_are_no_repeat():
    prices = [f"Harga beras premium di pasar induk Wanasari mencapai Rp{price}." for price in (14000, 15500)]
    assert indices(prices) == [0, 1]


def test_the_published_methods_have_no_such_rules():
    assert indices(SENTENCES, "truk sayur", method="cosine", sentences=1) == [3]
