"""All sample text here is fiction."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.text.cleaning import clean
from ringkas.text.document import preprocess
from ringkas.text.layout import normalize
from training import headline_boundary
from training.corpora import rows

FIRST = "Banjir merendam tiga desa pada Senin."
SECOND = "Menurut warga, air naik sejak subuh."
BOTH = f"{FIRST}\n\n{SECOND}"

OPENINGS = [
    "Jakarta (ANTARA) - ",
    "Kuta, Bali (ANTARA) - ",
    "Yogyakarta ( ANTARA News ) - ",
    "TRIBUNNEWS.COM, JAKARTA - ",
    "TRIBUNNEWS.COM, JAKARTA-- ",
    "SERAMBINEWS.COM, BANDA ACEH – ",
    "SURYA.CO.ID | SURABAYA - ",
    "TRIBUN-MEDAN.com,- ",
    "JAKARTA, KOMPAS.com-",
    "Bisnis.com, JAKARTA — ",
    "Jakarta , CNN Indonesia - - ",
    "Gresik (beritajatim.com) –",
    "Liputan6.com, Jakarta",
    "Liputan6.com, Jakarta Selatan ",
    "TEMPO.CO,Jakarta-",
    "KAB. SERANG– ",
    "Bandung - ",
    "Jakarta, 9 Juni 2025 – ",
    "Sukamaju\n-\n",
    "Sukamaju\n\n-\n\n",
    "Kami berjaga sejak 2019Badung (ANTARA) - ",
    "Kami akan terus berjaga,Lubuk Basung,- (ANTARA) - ",
    "Kami akan terus berjagaJakarta (ANTARA) - ",
    "Kami akan terus berjaga.Kabupaten Bandung, Jawa Barat (ANTARA) - ",
    "Warga melintasi genangan. (ANTARA/HO-Pemkab)\nKami terus berjaga\nGarut (ANTARA) - ",
    "Laporan Wartawan Tribunnews.com, Rina Wati TRIBUNNEWS.COM, JAKARTA - ",
    "Laporan Wartawan Tribunnews.com, Rina Wati\n",
    "Banjir di Tiga Desa\nTim Redaksi\nKOMPAS.com - ",
]
INSERTS = [
    "\nBaca juga: Tanggul jebol, warga diminta waspada\n",
    "\nBaca juga:\nTanggul Jebol, Warga Diminta Waspada\n",
    "\nBaca juga:\n",
    "  Baca juga: Tanggul jebol di hulu  Baca juga: Warga diminta waspada   ",
    " Baca juga: Tanggul jebol dan warga diminta waspada ",
    " Baca: Tanggul Jebol, Warga Diminta Waspada ",
    "BACA JUGA:Tanggul Jebol, Warga Diminta Waspada",
    "\nBACA JUGATanggul Jebol di Hulu\n",
    "Baca Juga",
    " (Baca juga: Tanggul Jebol (Lagi) di Hulu) ",
    "\nADVERTISEMENT\nSCROLL TO CONTINUE WITH CONTENT\n",
    " ADVERTISEMENT SCROLL TO CONTINUE WITH CONTENT ",
    "ADVERTISEMENT",
    "\nSimak Video 'Tanggul Jebol di Hulu':\n[Gambas:Video 20detik]\n",
    "[Gambas:Instagram]",
    "\nSimak berita selengkapnya di halaman selanjutnya.\n",
    " (ANTARA/HO-Pemkab) ",
    "\n-----\n",
]
ENDINGS = [
    "Pewarta: Rina WatiEditor: Budi Santoso    COPYRIGHT © ANTARA 2023",
    "  Baca juga: Tanggul jebolPewarta: Rina/BudiPenerjemah: AniEditor: Edi\t\tCOPYRIGHT © ANTARA 2023",
    "\nPewarta: Rina Wati\nEditor: Budi S. Putra\nCopyright © ANTARA 2026\n"
    "Dilarang keras mengambil konten di situs ini tanpa izin.",
    " Pewarta: Rina Wati Editor: Budi Santoso",
    " (*)",
    "(*)\nIkuti Berita CONTOH.COM lainnya di GOOGLE NEWS",
    "\n(Tribunnews.com/Rina Wati)",
    ' Artikel ini telah tayang di Contoh.com dengan judul "Banjir"',
    "\nBACA SELENGKAPNYA >>>",
    "\n(abc/def)\nbanjir\ntanggul jebol",
    "[abc/def]BACA JUGA:Tanggul Jebol di Hulu",
    " ( abc )",
    "Cek Berita dan Artikel yang lain di Google      News",
    "\n\n# Banjir# Tanggul Jebol",
    "\nSimak\nbreaking news\ndan\nkabar desa\ndi WhatsApp Channel :\nhttps://kanal.example/1\n. Pasang.",
]


@pytest.mark.parametrize("opening", OPENINGS)
def test_the_text_starts_after_the_dateline(opening):
    assert clean(opening + BOTH) == BOTH


@pytest.mark.parametrize("insert", INSERTS)
def test_inserts_go_and_their_neighbours_stay(insert):
    assert clean(FIRST + insert + SECOND) == BOTH


@pytest.mark.parametrize("ending", ENDINGS)
def test_footers_go(ending):
    assert clean(BOTH + ending) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Anies - Sandi unggul dalam hitung cepat.",
        "Jakarta - Bandung kini ditempuh 45 menit.",
        "PSSI - FIFA sepakat menunda laga.",
        "COVID-19 kembali merebak.",
        "Anak - anak bermain di halaman.",
        "Data itu dikutip dari Kompas.com - Litbang pada Senin.",
        "Berikut daftar situsnya.\n\nContoh.com - Situs belanja.",
        "Editor buku itu, Rina, menolak berkomentar.",
        "Pewarta foto itu meraih penghargaan.",
        "Laporan wartawan itu dibantah polisi.",
        "Artikel ini telah terbit di jurnal ilmiah pada Mei.",
        "Baca juga aturan pakainya sebelum minum obat.",
        "Ia membuka Taman Baca: tempat anak belajar.",
        "MEREKA MEMBACA JUGA BUKU ITU. BACA JUGA ATURAN PAKAINYA.",
        "Uang pelicin (baca: suap yang disamarkan) itu disita.",
        "Lajunya 80 kilometer per jam (km/jam)",
        "Ia memimpin Badan Pusat Statistik (BPS)",
        "Video itu tersebar luas.\n\nSimak video itu baik-baik, kata polisi.",
        "Akses informasi kini tersedia lewat saluran WhatsApp resmi pemkot.",
        '"Berbuat baiklah." (HR. Muslim)',
    ],
)
@pytest.mark.slow
def test_real_text_is_left_alone(text):
    assert clean(text) == text


@pytest.mark.parametrize("dateline", ["\nKOMPAS.com - ", " TRIBUNNEWS.COM, JAKARTA - ", "\nBandung\n-\n"])
@pytest.mark.parametrize(
    "standfirst",
    ["Menurut pemeriksaan kami, kabar ini tidak benar.", '"Kami belum pernah mengungsi," kata Rina.'],
)
def test_a_sentence_before_the_dateline_stays_if_it_is_said_only_there(standfirst, dateline):
    assert clean(f"Oleh Rina Wati\n{standfirst}{dateline}{BOTH}") == f"{standfirst}\n\n{BOTH}"


@pytest.mark.parametrize(
    "opening",
    [
        "Kata warga, air naik sejak subuh.",
        "Sejumlah warga melintasi genangan di Garut. ANTARA FOTO/Rina Wati/abc.",
        "Ilustrasi rumah yang terendam di tepi sungai.",
        "Laporan Kontributor Tribun Garut, Rina Wati.",
        "Daftar Isi\nBagaimana cara meminta bantuan banjir?",
    ],
)
def test_a_pull_quote_caption_or_byline_goes_even_if_it_is_a_sentence(opening):
    assert clean(f"{opening}\nGarut (ANTARA) - {BOTH}") == BOTH


def test_a_pull_quote_is_known_by_a_later_sentence_of_a_split_text():
    assert preprocess([f"{SECOND}Garut (ANTARA) - {FIRST}", SECOND]).sentences[0].text == FIRST


def test_a_second_dateline_does_not_take_the_first_story_with_it():
    assert clean(f"Garut (ANTARA) - {FIRST}\nBogor (ANTARA) - {SECOND}") == BOTH


def test_a_headline_of_unknown_length_is_kept_rather_than_guessed():
    assert clean(f"{SECOND} Baca juga: Tanggul jebol lagi {FIRST}").endswith(FIRST)


@pytest.mark.parametrize(
    ("headline", "sentence"),
    [
        ("Tanggul Jebol, Warga Tak Bisa Pulang Sampai Pekan Depan", "Relawan membuka dapur umum."),
        ("Tanggul Sukamaju Jebol Lagi, Ada Apa?", "Darto menyebut air naik sejak subuh."),
        ("Tanggul Jebol Saat Warga Masih Terlelap Tidur", "Kepala Desa Sukamaju Darto meminta bantuan."),
    ],
)
def test_a_headline_in_title_case_is_parted_from_the_capitals_after_it(headline, sentence):
    assert clean(f"{FIRST} Baca juga: {headline} {sentence}") == f"{FIRST}\n\n{sentence}"


@pytest.mark.slow
def test_real_headlines_are_mostly_cut_exactly_and_seldom_too_late(shared):
    shares = headline_boundary.score(headline_boundary.halves()[1])
    assert shares["exact"] >= 0.74
    assert shares["late"] <= 0.035


def test_list_items_after_a_headline_stay():
    assert clean("Ini daftarnya. Baca juga: Tanggul Jebol di Hulu 1. Desa Maju 2. Desa Jaya").endswith(
        "1. Desa Maju 2. Desa Jaya"
    )


def test_a_repeated_title_goes_unless_it_is_all_there_is():
    assert clean(f"BANJIR DI DESA\n{BOTH}", "Banjir di Desa") == BOTH
    assert clean("Banjir di Desa", "Banjir di Desa") == "Banjir di Desa"


def test_odd_characters_make_no_difference():
    pasted = "\ufeffKafe\u0301 i\x00tu\xa0dibu\xadka\u200b.\r\n\r\n\r\nWarga\tdatang.\x1b\ud800\u2028"
    assert clean(pasted) == "Kafé itu dibuka.\n\nWarga datang."


def test_runs_of_spaces_break_paragraphs_only_between_sentences():
    assert (
        clean("Ia di Jl.  Merdeka  kemarin.   Warga datang.") == "Ia di Jl. Merdeka kemarin.\n\nWarga datang."
    )


def test_lists_and_subheadings_keep_their_lines():
    lines = ["Bahan:", "bawang merah", "garam", "Cara Membuat", "1. Iris bawang", "2. Tumis"]
    assert clean("\n".join(lines)).split("\n\n") == lines


@given(
    st.lists(st.sampled_from([*OPENINGS, *INSERTS, *ENDINGS, FIRST, SECOND, " ", "\n"]), max_size=6).map(
        "".join
    )
)
def test_cleaning_twice_changes_nothing(text):
    once = clean(text)
    assert clean(once) == once


@given(st.text())
def test_any_text_comes_out_plain(text):
    cleaned = clean(text)
    assert not any(unicodedata.category(character) in ("Cc", "Cs") for character in cleaned.replace("\n", ""))
    assert cleaned == cleaned.strip() and "  " not in cleaned


@pytest.mark.slow
def test_real_articles_lose_their_boilerplate_and_keep_their_prose(shared):
    # Two advertisements and a fact-checking desk's footer are written in prose, and would count as lost.
    in_prose = re.compile("Hoegeng|Vidio|aktif memberikan literasi media")
    articles = [row for row in rows("articles_unlabelled")[::2] if not in_prose.search(row["text"])]
    runs = lost = marked = 0
    for article in articles:
        cleaned = clean(article["text"], article["title"])
        assert clean(cleaned, article["title"]) == cleaned
        marked += bool(
            re.search(r"(?i:baca juga ?:)|ADVERTISEMENT|\[Gambas|^\S+\.(?i:com)\S* ?[-–]", cleaned)
        )
        prose = re.findall(r"(?: [a-z]+,?){7}", normalize(article["text"]))
        runs += len(prose)
        unspaced = cleaned.replace(" ", "")  # glued words gain spaces
        lost += sum(run.replace(" ", "") not in unspaced for run in prose)
    assert marked <= 0.002 * len(articles)
    assert lost <= 0.001 * runs


@pytest.mark.parametrize(
    "broken",
    [
        "Warga menanti dana dari\nBantuan Tanggul Desa\n(BTD) sejak Senin.",
        "Warga membawa\nlife jacket\ndan\nperahu karet\nke posko.",
    ],
)
def test_a_link_on_a_line_of_its_own_stays_in_its_sentence(broken):
    assert clean(broken) == broken.replace("\n", " ")
