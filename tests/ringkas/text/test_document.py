"""All sample text here is fiction."""

import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ringkas.errors import InputError
from ringkas.text.document import MAX_CHARACTERS, PROFILES, Profile, preprocess
from ringkas.text.profiles import build_profile
from ringkas.text.terms import find_terms


def tokens(text, **options):
    return [token for sentence in preprocess(text, **options).sentences for token in sentence.tokens]


def stems(text, **options):
    return [stem for sentence in preprocess(text, **options).sentences for stem in sentence.stems]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(Rp1.000), Covid-19, Jum'at dan café!", "rp1.000 covid-19 jum'at dan café"),
        (unicodedata.normalize("NFD", "Jum’at di CAFÉ"), "jum'at di café"),
        ("naik 7,5% pukul 09.30, Senin (27/3)", "naik 7,5 pukul 09.30 senin 27 3"),
        ("buku-buku, berlari-lari, sayur-mayur, e-KTP", "buku-buku berlari-lari sayur-mayur e-ktp"),
        ("ke-13 se-Jawa 1990-an KTP-nya Covid‑19", "ke-13 se-jawa 1990-an ktp-nya covid-19"),
        ("rute Jakarta-Bandung, skor 2-1", "rute jakarta bandung skor 2 1"),
        ("'kata' ‘lain’ ﬁnal", "kata lain final"),
    ],
)
def test_tokens(text, expected):
    assert tokens(text) == expected.split()


def test_tokenized_and_real_text_give_the_same_terms():
    real = 'Solo (ANTARA News) - "Buku-buku ke-13 U-17 seri 2-2," kata Ani-Budi di Berastagi, Senin (27/3).'
    spaced = (
        'Solo ( ANTARA News ) - " Buku - buku ke - 13 U - 17 seri 2 - 2 , " kata Ani - Budi di Berastagi , '
        "Senin ( 27 / 3 ) ."
    )
    assert tokens([spaced]) == tokens(real)
    assert stems([spaced]) == stems(real)


def test_stop_words_go_and_the_rest_is_stemmed():
    assert stems("Pemerintah akan membangun jembatan yang menghubungkan desa-desa.")[1:] == [
        "bangun", "jembatan", "hubung", "desa",
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["Bekasi", "Bali", "Susi", "Maluku"])
@pytest.mark.parametrize("text", ["Warga menyambut {} kemarin.", "{} menyambut warga.", "WARGA MENYAMBUT {}"])
def test_well_known_names_are_whole_anywhere(name, text):
    assert name.lower() in stems(text.format(name.upper() if "WARGA" in text else name))


def test_a_name_seen_inside_a_sentence_is_whole_in_the_title_and_at_a_start():
    document = preprocess("Tulisani kebanjiran. Warga meninggalkan Tulisani.", "Warga Meninggalkan Tulisani")
    assert document.title.stems == ["warga", "tinggal", "tulisani"]
    assert [sentence.stems for sentence in document.sentences] == [
        ["tulisani", "banjir"],
        document.title.stems,
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Warga Membangun Rumah di Desa",
        "WARGA MEMBANGUN RUMAH DI DESA.",
        "Membangun rumah itu mahal.",
        'Ia berkata, "Membangun rumah itu mahal."',
        "1. Membangun rumah itu mahal.",
        "Program Desa Membangun ikut membangun rumah.",
    ],
)
def test_a_capital_alone_makes_no_name(text):
    assert "bangun" in stems(text)
    assert "membangun" not in stems(text)


def test_the_paper_profile_keeps_only_letters_and_stems_names():
    text = "Covid-19 melanda Bekasi, Rp1.000 dibagikan."
    assert tokens(text, profile=PROFILES["paper"]) == ["covid", "melanda", "bekasi", "rp", "dibagikan"]
    assert "bekas" in stems(text, profile=PROFILES["paper"])


def test_filtering_by_ones_own_lists():
    text = "Warga yang membangun rumah."
    assert stems(text, profile=build_profile("default", stopwords="Warga,\nrumah")) == ["yang", "bangun"]
    assert stems(text, profile=build_profile("default", keep="bangun yang")) == ["yang", "bangun"]
    assert stems(text, profile=Profile(stemmer="none")) == ["warga", "membangun", "rumah"]


def test_paragraphs_are_numbered():
    sentences = preprocess("Air naik. Warga pergi.\nAir surut.\n\n\nWarga pulang.").sentences
    assert [sentence.paragraph for sentence in sentences] == [0, 0, 1, 2]


def test_split_text_keeps_its_indices():
    given = [
        "Jakarta , CNN Indonesia - - Air naik . Warga pergi .",
        "",
        "Baca juga : Air Naik",
        "Usai .",
        "( abc )",
    ]
    sentences = preprocess(given).sentences
    assert [sentence.text for sentence in sentences] == ["Air naik . Warga pergi .", *given[1:]]
    assert [len(sentence.tokens) for sentence in sentences] == [4, 0, 0, 1, 0]


@pytest.mark.parametrize(
    "text",
    [
        [
            "Ia datang .",
            '" Kami siap .',
            "Semua hadir .",
            'Ayo mulai , " katanya .',
            '" Baik , " sahut Rina .',
        ],
        "Ia datang. “Kami siap.\nSemua hadir. Ayo mulai,” katanya. “Baik,” sahut Rina.",
    ],
)
def test_parts_of_a_quotation_are_marked(text):
    sentences = preprocess(text).sentences
    assert [sentence.starts_in_quote for sentence in sentences] == [False, False, True, True, False]
    assert [sentence.ends_in_quote for sentence in sentences] == [False, True, True, False, False]


def test_a_forgotten_mark_spoils_only_its_own_sentence():
    sentences = preprocess('"Kami siap, katanya. Ia pergi. "Baik," sahut Rina.').sentences
    assert [sentence.partial_quote for sentence in sentences] == [True, False, False]


@pytest.mark.parametrize("text", ["", " \n", [], "ADVERTISEMENT"])
def test_nothing_gives_no_sentences(text):
    assert preprocess(text, " ") == (None, [], True, "")


@pytest.mark.parametrize(
    "text", ["a" * (MAX_CHARACTERS + 1), ["a" * MAX_CHARACTERS, "a"]], ids=["whole", "split"]
)
def test_too_much_text_is_refused(text):
    with pytest.raises(InputError, match="limit is 1,000,000"):
        preprocess(text)


@pytest.mark.timeout(60)
@pytest.mark.parametrize(
    "unit", ["a", ".", " ", '"', "Jl. ", "a-", "a - ", "(", "Baca juga: ", "\u0301\u0316"]
)
def test_long_runs_finish(unit):
    assert tokens(f"Mulai {unit * (100_000 // len(unit))}\n\nSelesai sudah.")[-1] == "sudah"


def test_terms_point_into_the_text_as_it_is():
    text = "Solo (ANTARA) - Anak - anak  mem\xadbaca di cafe\u0301,\nJum’at.Baca juga"
    assert [(text[term.start : term.end], term.token, term.stem) for term in find_terms(text)] == [
        ("Solo", "solo", "solo"),
        ("ANTARA", "antara", ""),
        ("Anak - anak", "anak-anak", "anak"),
        ("mem\xadbaca", "membaca", "baca"),
        ("di", "di", ""),
        ("cafe\u0301", "café", "café"),
        ("Jum’at", "jum'at", "jum'at"),
        ("Baca", "baca", "baca"),
        ("juga", "juga", ""),
    ]


def test_terms_are_those_of_preprocess():
    text = "Tulisani kebanjiran. Warga meninggalkan Tulisani sejak Senin (2/1)."
    assert [term.stem for term in find_terms(text) if term.stem] == stems(text)


@example("\tʼ - A")
@given(st.text() | st.text('aB1-’.,"( \n\u0301\u200bʼ'))
def test_any_text_gives_ordered_terms_and_sound_sentences(text):
    terms = list(find_terms(text))
    offsets = [offset for term in terms for offset in term[:2]]
    assert offsets == sorted(offsets)
    assert all(term.token and term.start < term.end <= len(text) for term in terms)
    assert all(sentence.text and all(sentence.stems) for sentence in preprocess(text, text).sentences)
    assert len(preprocess([text, text]).sentences) == 2


def test_a_text_of_countless_tiny_sentences_is_refused():
    with pytest.raises(InputError, match="50,001 sentences"):
        preprocess("Ya.\n" * 50_001)
