"""The damage that scrapers do at links. All sample text is fiction."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import scraped_text
from ringkas import split_sentences
from ringkas.text.cleaning import clean
from ringkas.text.document import MAX_CHARACTERS, preprocess
from ringkas.text.glued_words import separate_words
from training.corpora import rows


@pytest.mark.parametrize(
    "marked",
    [
        "Menghadapi|Persiku FC, tim tamu kalah.",
        "Klub itu melawan|Real Madrid|dengan pemain muda.",
        "Ia bertemu|Presiden Prabowo Subianto|di|Jakarta.",
        "Laga digelar pada|2025|dengan penonton sebanyak|500 orang.",
        "Saham PT Maju Tbk|(MAJU)|naik di Bandung,|Jawa Barat.",
        "Warga menyimpan|daging|kurban di kulkas.",
        "Toko itu menaikkan harga|iPhone|pada Senin.",
        "Kabar itu dikutip|Kompas.com|dari warga.",
    ],
)
def test_glued_words_are_separated(marked):
    assert clean(marked.replace("|", "")) == marked.replace("|", " ")


def test_a_new_word_is_known_from_the_title_or_the_rest_of_the_text():
    glued = "Guru membagikan zentabookdi sekolah diJakarta."
    assert "zentabookdi" in clean(glued)
    assert "zentabook di" in clean(glued, "Zentabook untuk Siswa")
    assert "zentabook di" in clean(f"{glued} Tiap zentabook dicatat.")


@pytest.mark.parametrize(
    "word",
    """
    iPhone KemenPU McDonald YouTube WhatsApp detikOto BUMDes PPh MotoGP Rp5.000 5kg 90an KTP-nya kepadaNya
    Wulandari Supriyadi Sukamaju Karanganyar mempertanggungjawabkannya diunggah ketidakhadirannya
    @kabarDesa #BanggaDesa https://kabar.example/beritaBaru tribunjateng.com S.H.,M.H.
    """.split(),  # noqa: SIM905
)
def test_a_word_of_intact_text_stays_whole(word):
    assert clean(f"Warga menyebut {word} kemarin.") == f"Warga menyebut {word} kemarin."


@given(st.lists(st.sampled_from(["di", "Jakarta", "dengan", "2025", ",", " ", "\n", "(", "KPK", "xq", '"'])))
def test_separating_only_adds_spaces(pieces):
    text = "".join(pieces)
    assert separate_words(text).replace(" ", "") == text.replace(" ", "")


def test_sentences_that_come_split_are_separated_too():
    [_, sentence] = preprocess(["Warga datang.", "Mereka pergi keJakarta."]).sentences
    assert (sentence.text, sentence.tokens[-1]) == ("Mereka pergi ke Jakarta.", "jakarta")


def test_a_lost_paragraph_break_comes_back():
    assert clean("Warga datang kemarin.Polisi berjaga.") == "Warga datang kemarin.\n\nPolisi berjaga."


@pytest.mark.parametrize(
    "broken",
    [
        "Pelatih itu meraih dua gelar bagi\nPersiku\nKudus untuk musim 2023 dan 2024.",
        "Bupati\nDarto\nWijaya\nmeresmikan jembatan itu.",
        "Rapat itu dipimpin oleh\nDarto\nWijaya\n, bupati yang baru.",
        "Warga menyambut pelatih\nPersiku Kudus\n.",
        '"Saya\nkejepit\ndi mobil,\nkirain\ndia mundur," ujarnya.',
    ],
)
def test_links_on_their_own_lines_rejoin_their_sentence(broken):
    whole = broken.replace("\n,", ",").replace("\n.", ".").replace("\n", " ")
    assert clean(f"{broken}\nWarga senang.") == f"{whole}\n\nWarga senang."


@pytest.mark.parametrize(
    "intruder",
    ["Baca juga:\nRp 2 Miliar Sudah Cair buat Jembatan", "Jembatan baru di Kudus Foto: Darto/Kabar", "-----"],
)
def test_a_linked_headline_or_credit_is_not_joined_to_the_next_sentence(intruder):
    assert clean(f"Banjir tiba di\nKudus\npada Senin.\n{intruder}\nWarga senang.").endswith("\nWarga senang.")


def test_a_link_that_opens_the_article_is_kept_and_the_tags_that_end_it_are_not():
    text = "Kudus\n-\nHarga beras\nRojolele naik di pasar induk sejak Senin pagi.\n(ab/cd)\nberas\npasar"
    assert clean(text) == "Harga beras Rojolele naik di pasar induk sejak Senin pagi."


def test_a_space_that_a_link_left_before_punctuation_goes():
    assert clean("Ia bertemu Darto , camat, di Kudus .Warga senang, lalu pulang.").split("\n\n") == [
        "Ia bertemu Darto, camat, di Kudus.",
        "Warga senang, lalu pulang.",
    ]


def test_a_village_named_in_one_word_stays_whole_in_a_damaged_text():
    assert "Karangdagangan" in clean("Mereka pergi keJakarta dari Karangdagangan, Jombang.")


def test_headings_and_lists_keep_their_lines_in_a_text_with_such_links():
    rest = ["Kronologi Kejadian", "Air naik sejak subuh.", "Desa yang terendam:", "Sukamaju", "Sukarasa"]
    assert clean("\n".join(["Banjir tiba di\nKudus\npada Senin.", *rest])).split("\n\n")[1:] == rest


@pytest.mark.parametrize(
    "sentences",
    [
        ["Acara mulai pk. 07.15 di Ps. Baru, lt. 2.", "Warga datang."],
        ["Ia membeli saham PT Maju Tbk.", "Investor lain ikut."],
        ["Ia bergelar S.H.", "Warga menghormatinya."],
        ["Usaha itu berbentuk PT.", "Pemiliknya kabur."],
        ["Darto, S.H. Kepala Desa Sukamaju, datang."],
    ],
)
def test_a_sentence_may_hold_an_abbreviation_or_end_in_one(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("opening", "place"),
    [("Kuta, Bali (ANTARA) - ", "Kuta, Bali"), ("TRIBUNNEWS.COM, BANDA ACEH - ", "BANDA ACEH"), ("", "")],
)
def test_the_document_keeps_the_place_of_its_dateline(opening, place):
    text = f"{opening}Warga datang."
    assert preprocess(text).dateline == preprocess([text]).dateline == place


def test_the_title_does_not_count_towards_the_limit_of_the_text():
    assert preprocess("a" * MAX_CHARACTERS, "Judul").sentences


def test_real_articles_are_mended_and_intact_ones_left_alone(shared):
    articles = scraped_text.cleaned(rows("topics_test")[::4])
    assert scraped_text.joins_mended(articles) >= 0.88
    assert scraped_text.words_changed(scraped_text.intact_articles()) < 0.0005
    assert scraped_text.sentences_rejoined(articles, line_per_word=True) >= 0.88
