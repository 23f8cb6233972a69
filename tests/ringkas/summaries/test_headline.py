"""`learned` delivers what the headline promises, at the length asked for. All text is fiction."""

import pytest

from ringkas import summarize
from ringkas.summaries.options import METHODS

OPENING = [
    "Pabrik sepeda Lestari menarik produknya dari pasar pada Senin.",
    "Toko di seluruh Jawa sudah menerima surat pemberitahuan resmi.",
    "Pemilik bisa datang ke bengkel terdekat tanpa membuat janji.",
    "Perbaikan diperkirakan memakan waktu setengah hari kerja.",
    "Perusahaan berdiri di Kudus sejak zaman kemerdekaan.",
]


@pytest.mark.parametrize(
    ("title", "fact"),
    [
        ("Lestari Tarik 183 Sepeda", "Lestari mencatat 183 sepeda terdampak di empat provinsi."),
        ("Lestari Tarik 170 Ribu Sepeda", "Lestari mencatat 170.250 sepeda terdampak di banyak provinsi."),
        ("Lestari Tarik 9 Model Sepeda", "Lestari mencatat sembilan model sepeda terdampak."),
        ("Lestari Tarik Sepeda, Ini Alasannya", "Sepeda Lestari bermasalah karena baut remnya mudah patah."),
        ("Lestari Tarik 3 Sepeda", "Tiga sepeda Lestari yakni Kancil, Rusa, dan Kijang."),
        ("Lestari Tarik Sepeda, Segini Ruginya", "Kerugian Lestari dari sepeda ditaksir Rp 4 miliar."),
    ],
)
def test_the_fact_that_the_headline_gives_or_promises_is_picked(title, fact):
    assert fact not in summarize([*OPENING, fact]).text
    assert fact in summarize([*OPENING, fact], title).text


@pytest.mark.parametrize(
    "flawed",
    [
        "Daftar bengkel rem dapat dilihat dengan klik di sini.",
        "Penulis adalah pengamat rem dan dosen di Kudus.",
        "Disclaimer: setiap ulasan rem adalah pendapat penulisnya.",
        "Formulir rem tersedia di https://kabar.example/rem sejak pagi.",
        "Itu tadi beberapa cara memeriksa rem di rumah.",
        "Rem Diganti Gratis Mulai Pekan Depan Menurut Darto, antrean akan panjang.",
        '"Remnya sudah diganti?" tanya Darto.',
    ],
)
def test_junk_is_left_out_however_long_the_summary(flawed):
    assert flawed not in summarize([*OPENING, flawed], sentences=6).text


@pytest.mark.parametrize(
    ("context", "dependent"),
    [
        ("Baut impor ternyata mudah berkarat.", "Kondisi inilah yang membuat rem blong."),
        ("Manajer pabrik Darto Wijaya meminta maaf.", '"Rem baru kami kirim besok," kata Darto.'),
        (
            "Sebuah audit digelar bulan lalu.",
            "Kerusakan rem baru diketahui para teknisi dari audit tersebut.",
        ),
    ],
)
def test_a_sentence_comes_with_what_it_refers_to(context, dependent):
    text = summarize([*OPENING, context, dependent], query="rem").text
    assert f"{context} {dependent}" in text


def test_the_summary_of_a_list_names_its_items():
    items = ["Pantai Lirih berpasir putih dan sepi.", "Curug Sarang dikelilingi hutan pinus."]
    text = [*OPENING, "1. Pantai Lirih", items[0], "Tiketnya murah.", "2. Curug Sarang", items[1]]
    assert summarize(text, "5 Tujuan Wisata Sepeda").text.endswith(" ".join(items))


def test_an_unnumbered_list_starts_at_the_first_sentence_after_its_announcement():
    item = "Pantai Lirih berpasir putih dan sepi."
    text = [*OPENING, "Simak pilihannya di bawah ini.", "Pantai Lirih", item, "Tiketnya murah."]
    assert item in summarize(text, "Sederet Tujuan Wisata Sepeda").text


def test_a_quotation_that_restates_the_sentence_before_it_is_a_repeat():
    quotation = '"Produk sepeda kami tarik dulu, ya," kata Direktur Utama Darto Wijaya di Kudus.'
    assert quotation not in summarize([OPENING[0], quotation, *OPENING[1:]], sentences=5).text


@pytest.mark.parametrize("method", METHODS)
def test_a_summary_has_the_length_asked_for_or_says_why_not(method):
    assert summarize(OPENING, method=method, sentences=5).note is None
    assert "no more sentences" in summarize(OPENING, method=method, sentences=6).note
    assert "no more sentences" in summarize(OPENING, method=method, words=200).note
    assert "longer than asked" in summarize(OPENING, method=method, words=2).note


def test_a_summary_that_the_rules_cut_short_says_so():
    summary = summarize([*OPENING, OPENING[0]], sentences=6)
    assert (len(summary.sentences), "repeat" in summary.note) == (5, True)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", ["warga datang ke pasar " * 5000, "a" * 100_000], ids=["words", "letters"])
def test_a_text_without_full_stops_is_cut_short(method, text):
    summary = summarize(text, method=method)
    assert len(summary.text) < 1600
    assert summary.text.endswith("…")
    assert "without a full stop" in summary.note
