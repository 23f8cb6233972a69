"""All sample text here is fiction."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.sentences import boundary_scores, gold_halves
from ringkas.text.abbreviations import LEADING
from ringkas.text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentence",
    [
        "Acara dibuka oleh H. Ahmad dan KH. Mustofa di Jl. Merdeka No. 5, Kec. Sukajadi, Kab. Bogor.",
        "Rina, S.Pd. dan Prof. Dr. Ir. Budi, M.Sc. hadir bersama dr. Ani.",
        "Dosen itu, Rina Wati, S.Pd., M.Hum. Guru Besar Linguistik, ikut hadir.",
        "Harganya Rp. 5.000 atau Rp1.000 per butir sejak pukul 09.30 WIB.",
        "Aturan itu dimuat dalam surat A.BC-01.DE.02.03 tahun lalu.",
        "Surat Nomor M.HH-11.AH.11.01 Tahun 2020 dicabut.",
        "Sertifikat No. JL.10.10-Db/542 dan surat No. KEP-12/MK/2020 sudah terbit.",
        "Dinas Kabupaten Tanjung Lirih,. Provinsi Selumbar, memperbaiki jalan.",
        '"Siap!" kata dia.',
        "“Mengapa?” tanya Susi.",
        '" Siap ! " kata dia .',
        "Saham PT. Maju Tbk. (MAJU) naik 2,5 persen.",
        "Jenderal (Purn.) Wibowo bertemu George W. Hall.",
        "Beritanya ada di Contoh.Com dan https://contoh.id/a.Berita hari ini.",
        "Rapat berlangsung Senin s.d. Jumat a.n. Rina.",
        "Ia membeli beras, gula, dll. di pasar.",
        "1. Siapkan berkas.",
        "WARGA JL. MERDEKA MENEMUI H. AHMAD.",
        '"Kami siap. Semua sudah di tempat. Tinggal menunggu," kata dia.',
    ],
)
def test_stays_whole(sentence):
    assert split_sentences(f"{sentence} Warga pun pulang.") == [sentence, "Warga pun pulang."]


def test_no_leading_abbreviation_ends_a_sentence():
    assert [word for word in LEADING if len(split_sentences(f"Ia menyebut {word}. Wibowo tadi.")) > 1] == []


@pytest.mark.parametrize("gap", [" ", "", "\n", "   ", "\r\n\r\n", "\xa0"])
@pytest.mark.parametrize(
    "pair",
    [
        ("Air mulai surut.", "Warga pulang."),
        ("Itu terjadi pada 2023.", "Menurut dia, itu biasa."),
        ("Banjir datang Senin (2/1).", "Ia selamat."),
        ("Harga naik lagi.", "KPK turun tangan."),
        ("Ia diam saja.", '"Nanti," katanya.'),
        ('Ia berkata, "Kami siap."', "Warga bersorak."),
        ("Ia berkata, “Kami siap.”", "“Kami juga,” sahut warga."),
        ("Siapa pelakunya?", "Polisi belum tahu."),
        ("Nilainya 5 juta dolar AS.", "Bank menolak."),
        ("Harganya Rp30.000/kg.", "Pedagang mengeluh."),
    ],
)
def test_splits_with_any_gap_or_none(pair, gap):
    assert split_sentences(gap.join(pair)) == list(pair)


@pytest.mark.parametrize(
    "pair",
    [
        ("Ia bekerja di PT Maju Tbk.", "Namun gajinya kecil."),
        ("Hadir pula Rina, S.Pd.", "Ia datang pagi."),
        ("Timnas memimpin Grup A.", "Dua gol dicetak Budi."),
        ("Jeruk kaya vitamin C.", "Dokter menganjurkannya."),
        ("Mereka membahas banyak hal.", "Rapat usai malam."),
        ("Rapat usai malam.", "12 orang hadir."),
        ('Layarnya 6,5" dan terang.', 'Tipe lain 7" saja.'),
        ('"Kami siap, kata dia.', '"Kami juga," kata Rina.'),
    ],
)
def test_splits_after_what_only_looks_unfinished(pair):
    assert split_sentences(" ".join(pair)) == list(pair)


def test_a_quotation_too_long_for_a_summary_is_split():
    assert len(split_sentences('"' + "Kami akan terus bekerja keras. " * 20 + 'Sekian," katanya.')) == 21


def test_wrapped_lines_are_joined_but_headings_and_items_are_not():
    text = (
        "Pemerintah kota membuka posko banjir di Kecamatan\n"
        "Sukamaju pada Senin pagi, setelah air sungai naik\n"
        "hingga dua meter.\n\nDaftar Posko\n- Balai desa\n- Gedung sekolah\n"
    )
    assert split_sentences(text) == [
        "Pemerintah kota membuka posko banjir di Kecamatan Sukamaju pada Senin pagi, setelah air sungai naik "
        "hingga dua meter.",
        "Daftar Posko",
        "- Balai desa",
        "- Gedung sekolah",
    ]


@pytest.mark.parametrize("text", ["", " \n\t", "\x00\u200b"])
def test_nothing_gives_no_sentences(text):
    assert split_sentences(text) == []


@given(st.lists(st.sampled_from(["Jl", "Ia", "kata", "A", "12", *".!?\"“”()' \n,…"])).map("".join))
def test_no_character_is_lost_or_repeated(text):
    sentences = split_sentences(text)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)


def test_boundary_f1_on_the_held_out_half(shared):
    assert boundary_scores(split_sentences, gold_halves()[1])[2] >= 99
