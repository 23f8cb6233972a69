"""Every article here is fiction."""

import pytest

import ringkas

OPENING = "Kepala Dinas Kesehatan Kota Bogor Ratna Wulandari meninjau puskesmas pada Senin. "
RATNA = "Ratna Wulandari"


def speakers(text):
    return [quote.speaker for quote in ringkas.find_quotes(text)]


@pytest.mark.parametrize(
    "sentence",
    [
        '"Stok obat masih cukup," kata Ratna.',
        "“Stok obat masih cukup,” ujar Ratna kepada Hendra Saputra di Bogor, Senin (9/6).",
        '"Stok obat masih cukup," ujarnya.',
        '"Stok obat masih cukup", kata dia.',
        '"Stok obat masih cukup," kata perempuan berusia 45 tahun itu.',
        '"Stok obat masih cukup," tegas Kepala Dinas Kesehatan.',
        '"Stok obat masih cukup," Ratna menambahkan.',
        'Ratna mengatakan, "Stok obat masih cukup"',
    ],
)
def test_direct_speech_gets_the_full_name_and_office(sentence):
    [quote] = ringkas.find_quotes(OPENING + sentence)
    assert quote[:4] == ("Stok obat masih cukup", True, RATNA, "Kepala Dinas Kesehatan Kota Bogor")


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ("Ratna mengatakan bahwa stok obat masih cukup.", "stok obat masih cukup."),
        ("Ia juga menjelaskan, stok obat masih cukup.", "stok obat masih cukup."),
        ("Menurut dia, stok obat masih cukup.", "stok obat masih cukup."),
        ("Menurutnya stok obat masih cukup.", "stok obat masih cukup."),
        ("Stok obat masih cukup, kata Ratna.", "Stok obat masih cukup"),
        ("Stok obat, kata Ratna, masih cukup untuk sebulan.", "Stok obat masih cukup untuk sebulan."),
        ("Ratna membantah stok obat sudah habis.", "membantah stok obat sudah habis."),
    ],
)
def test_reported_speech(sentence, said):
    [quote] = ringkas.find_quotes(OPENING + sentence)
    assert quote[:3] == (said, False, RATNA)


@pytest.mark.parametrize(
    "sentence",
    [
        'Ia menonton film "Laskar Senja" bersama warga.',
        '"Laskar Senja" diputar di sana.',
        "Ratna enggan menjelaskan penyebab stok obat habis.",
        "Ratna menyampaikan pidato di depan warga.",
        "Dengan kata lain, stok obat masih cukup.",
    ],
)
def test_titles_and_silences_are_not_speech(sentence):
    assert ringkas.find_quotes(OPENING + sentence) == []


@pytest.mark.parametrize(
    "passage",
    [
        '"Kami sudah antre sejak pagi," kata seorang warga.',
        '"Kami sudah antre sejak pagi," kata suami Ratna.',
        'Seorang pasien mengaku kecewa dengan layanan itu. "Kami sudah antre sejak pagi," ujarnya.',
        'Hendra Saputra datang terlambat. "Kami sudah antre sejak pagi," ujarnya.',
        "Kuasa hukum Ratna mengatakan kliennya tidak bersalah.",
    ],
)
def test_gives_no_speaker_where_unsure(passage):
    assert speakers(OPENING + passage)[-1] is None


def test_a_pronoun_means_the_last_to_speak():
    text = (
        f'{OPENING}"Stok obat masih cukup," kata Ratna. '
        "Kapolres Bogor AKBP Hendra Saputra mengatakan, Ratna sudah melapor ke polisi. "
        '"Kami akan memeriksa gudang itu," ujarnya.'
    )
    assert speakers(text) == [RATNA, "Hendra Saputra", "Hendra Saputra"]
    assert ringkas.find_quotes(text)[-1].role == "Kapolres Bogor"


def test_a_shared_name_means_the_one_who_has_spoken():
    text = "Budi Santoso bertemu Budi Hartono. {}“Harga akan segera turun,” kata Budi."
    assert speakers(text.format("")) == [None]
    assert speakers(text.format("Budi Hartono mengatakan stok beras cukup. ")) == ["Budi Hartono"] * 2


def test_a_quotation_without_a_cue_goes_with_its_neighbours():
    text = (
        f'{OPENING}\n\n"Stok obat masih cukup."\n\n'
        '"Warga tidak perlu khawatir," kata Ratna. "Kami siaga penuh hari ini."'
    )
    assert speakers(text) == [RATNA] * 3


@pytest.mark.parametrize(
    ("words", "role"),
    [
        (
            "Menteri Energi dan Sumber Daya Mineral (ESDM) Ratna Wulandari",
            "Menteri Energi dan Sumber Daya Mineral (ESDM)",
        ),
        (
            "Kepala Bidang Humas Polda Jabar, Komisaris Besar Ratna Wulandari",
            "Kepala Bidang Humas Polda Jabar",
        ),
        ("Ratna Wulandari, Direktur Utama PT Sinar Gemilang, di Bogor", "Direktur Utama PT Sinar Gemilang"),
        ("kuasa hukum Hendra Saputra, Ratna Wulandari", "kuasa hukum Hendra Saputra"),
        ("Ratna Wulandari", None),
    ],
)
def test_the_office_stands_before_or_after_the_name(words, role):
    [quote] = ringkas.find_quotes(f'"Stok masih cukup," kata {words}.')
    assert (quote.speaker, quote.role) == (RATNA, role)


def test_an_organization_can_speak():
    assert speakers('"Gempa ini tidak berpotensi tsunami," tulis BMKG.') == ["BMKG"]
