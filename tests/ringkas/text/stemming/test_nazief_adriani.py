import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.text.stemming import CACHED_WORDS, STEMMERS, is_root, stem
from ringkas.text.stemming.lexicon import roots

DERIVED = {
    "a root in -i before a clitic": "dibelinya:beli dicarinya:cari diberinya:beri dicurinya:curi",
    "a root that starts like ku-": "dikurangi:kurang dikunjungi:kunjung dikuasai:kuasa dikuliti:kulit",
    "a root in -k before -an": "gerakan:gerak pergerakan:gerak tindakan:tindak ajakan:ajak kerusakan:rusak",
    "a root in a vowel before -kan": "berikan:beri katakan:kata serukan:seru diajukan:aju memetakan:peta",
    "a root in -k before -i": "memasuki:masuk menduduki:duduk memeluki:peluk menjajaki:jajak",
    "a dissolved first letter": "menangis:tangis menanya:tanya memukul:pukul menyayangi:sayang",
    "a nasal that is the root's own": "menikah:nikah menilai:nilai memakan:makan menyanyi:nyanyi",
    "a vowel after meng-": "mengukur:ukur mengurus:urus mengubah:ubah mengakui:aku",
    "a cluster": "pemrosesan:proses pemrograman:program memproduksi:produksi mengkritik:kritik",
    "a root in r-": "perancangan:rancang perawatan:rawat berupa:rupa beragam:ragam terasa:rasa",
    "a vowel after ber-": "berasal:asal berawan:awan berapi:api beraksi:aksi",
    "a root that starts like se-": "penyelidikan:selidik penyelundupan:selundup menyelimuti:selimut",
    "a root that ends like a suffix": "senilai:nilai bernilai:nilai sepekan:pekan membantah:bantah",
    "one syllable after menge-": "mengecek:cek mengebom:bom pengecatan:cat mengesahkan:sah mengelas:las",
    "a root in ke- after meng-": "mengenal:kenal mengecam:kecam mengemas:kemas mengetik:ketik",
    "irregular ber- and per-": "belajar:ajar pelajaran:ajar bekerja:kerja beternak:ternak",
    "stacked affixes": "mempermainkannya:main keberhasilan:hasil diberlakukan:laku mengetahui:tahu",
    "clitics": "bukunyalah:buku apakah:apa rumahku:rumah kubeli:beli peluangnya:peluang",
    "a misspelt k": "menaikan:naik menunjukan:tunjuk penegakkan:tegak",
    "a compound": "menandatangani:tandatangan pertanggungjawaban:tanggungjawab",
    "a root that only the news has": "memvalidasi:validasi diposting:posting rincian:rinci",
    "-nya on an unknown word": "ktpnya:ktp smartwatchnya:smartwatch",
    "reduplication": "buku-buku:buku anak-anaknya:anak kegiatan-kegiatan:giat undangan-undangan:undang",
    "affixed reduplication": "berlari-lari:lari tolong-menolong:tolong menari-nari:tari sebaik-baiknya:baik",
    "a rhyme or a doubled syllable": "sayur-mayur:sayur lauk-pauk:lauk gerak-gerik:gerak dedaunan:daun",
    "an affixed double": "kupu-kupunya:kupu-kupu perundang-undangan:undang-undang menyia-nyiakan:sia-sia",
    "hyphenated affixes": "KTP-nya:ktp di-PHK:phk di-PHK-kan:phk se-Indonesia:indonesia G-20-nya:g-20",
}
WHOLE = {
    "roots that look derived": "pemilu menteri relawan perempuan sekolah masalah kemudian peluang mereka",
    "nouns in -wan": "wartawan karyawan sukarelawan ilmuwan",
    "names": "Bekasi Bali Susi Maluku Kediri Merapi Pekalongan Selasa Budi Kenya",
    "doubles that are roots": "kupu-kupu kura-kura laba-laba paru-paru mata-mata undang-undang ubur-ubur",
    "pairs of different words": "jual-beli visi-misi ekspor-impor non-tunai",
    "foreign words": "digital meeting direct terminator streaming",
    "what is no word": "Covid-19 Rp1.000 Jum'at café ke-3 kelas-I 2024 - -- -nya di- 漢字",
}


@pytest.mark.parametrize("kind", DERIVED)
def test_finds_the_root_of(kind):
    expected = dict(pair.split(":") for pair in DERIVED[kind].split())
    assert {word: stem(word) for word in expected} == expected


@pytest.mark.parametrize("kind", WHOLE)
def test_leaves_whole(kind):
    words = WHOLE[kind].split()
    assert [stem(word) for word in words] == [word.lower() for word in words]


def test_noun_and_verb_meet_in_any_case():
    assert {stem(word) for word in ("kenaikan", "Menaikkan", "DINAIKKAN")} == {"naik"}


def test_is_root_knows_roots_in_any_case_but_not_derived_words():
    assert is_root("Naik")
    assert not is_root("kenaikan")


def test_every_root_is_its_own_stem():
    assert [root for root in roots() if stem(root) != root] == []


PIECES = [
    "me",
    "meng",
    "di",
    "ber",
    "per",
    "ke",
    "se",
    "kan",
    "an",
    "i",
    "nya",
    "lah",
    "-",
    "beli",
    "a",
    "ku",
]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_no_stemmer_fails_on_a_text_or_empties_it(text):
    for stemmer in STEMMERS.values():
        assert bool(stemmer(text.lower())) == bool(text)


@pytest.mark.parametrize("piece", ["di-", "-nya", "ber", "a-"])
def test_a_very_long_word_comes_back_as_it_is(piece):
    assert stem(piece * 100_000) == piece * 100_000


def test_the_cache_is_bounded():
    for number in range(CACHED_WORDS + 10):
        stem(str(number))
    assert len(STEMMERS["nazief-adriani"].__self__) <= CACHED_WORDS
