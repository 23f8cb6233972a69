"""Words that mark a headline as written from a template."""

import re

from ringkas.text.stopwords import STOPWORDS


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _any_of(anywhere: str, at_the_start: str) -> re.Pattern[str]:
    """A pattern for a headline's tokens, joined by spaces and with one at each end."""
    phrases = [phrase.strip() for phrase in anywhere.split(",")]
    phrases += [f"(?<=^ ){phrase.strip()}" for phrase in at_the_start.split(",")]
    return re.compile(f" (?:{'|'.join(phrases)}) ")


WEEKDAYS = _words("senin selasa rabu kamis jumat sabtu minggu")
MONTHS = _words("januari februari maret april mei juni juli agustus september oktober november desember")
DAY_WORDS = frozenset({"hari", "besok", *WEEKDAYS, *MONTHS})

# Figures that are reported every day. One day's reports are a story.
DAILY = _any_of(
    """
    harga (?:emas|perak|kripto|bitcoin|minyak dunia|minyak mentah), emas (?:antam|pegadaian|ubs), ihsg, kurs,
    wall street, bursa (?:saham )?asia, rekomendasi saham, kualitas udara
    """,
    "nilai tukar, rupiah, dolar, udara",
)
# Pieces that tell of no event, and come in an edition for each city, sign, page or episode.
SERVICE = _any_of(
    r"""
    prakiraan cuaca, ramalan cuaca, prediksi cuaca, info cuaca, cuaca (?:hari ini|besok), berawan, zodiak,
    horoskop, shio, weton, primbon, arti mimpi, jadwal (?:sh?[ao]lat|imsak\w*|buka puasa|kapal|krl|acara|tv),
    sim keliling, samsat keliling, kunci (?:jawaban|gitar), chord, lirik lagu, kode redeem,
    (?:contoh|latihan) soal, soal (?:penilaian|ujian|ulangan), kalender (?:bali|jawa), renungan harian,
    khutbah jumat, sin(?:opsis|etron) .*ep(?:s|isode)?
    """,
    r"kalender, cuaca(?! ekstrem| buruk| panas), bmkg prakirakan",
)
ADVICE = _any_of(
    "cara, tips, manfaat, resep, inspirasi, rekomendasi, model, berapa, ucapan, ciri-ciri, kenali, mengenal",
    r"top \d+, \d\d?(?! orang| tewas| warga| pelaku| tersangka| korban| wni| rumah| kapal)",
)

# How a report opens with its speaker: `Menteri Pertanian (Mentan) Andi Amran Sulaiman`.
_OFFICES = (
    "Presiden|Wakil|Menteri|Men[dkl]\\w+|Wamen\\w*|Ketua|Kepala|Gubernur|Bupati|Wali|Direktur|Sekretaris|Anggota"
    "|Juru|Kapol\\w+|Kementerian|Badan|Otoritas|Komisi|Pemerintah|Dinas"
)
SPEAKER = re.compile(rf"(?:{_OFFICES})(?:,? (?:dan |bidang )?\(?[A-Z]\S*){{1,20}}")

# Every listed company's dividend is told in the same words: `PT Aneka Tambang Tbk (ANTM)`.
TICKER = re.compile(r"Tbk\.? ?(?:\(|atau )([A-Z]{4})\b")

VERSUS = frozenset({"vs", "versus", "kontra"})
MATCH_WORDS = VERSUS.union(
    _words("""
    kalahkan taklukkan tekuk bungkam libas gilas bantai hajar tundukkan gasak lumat menang kalah takluk
    imbang imbangi dikalahkan ditekuk dibungkam dibantai lawan jamu
    """)
)
NOT_TEAMS = STOPWORDS.union(_words("timnas tim fc united putri putra liga piala"))
SHORT_FOR = {"man": "manchester", "mu": "manchester", "barca": "barcelona", "ri": "indonesia"}

BEFORE_A_PLACE = frozenset(
    _words("""
    di guncang landa terjang kabupaten kab pemkab pemkot kota desa pulau gunung jalan tol selat sungai pasar
    bandara
    """)
)
COMPASS = frozenset(_words("utara timur tenggara selatan barat tengah pusat"))
NOT_PLACES = BEFORE_A_PLACE.union(DAY_WORDS, _words("ri indonesia"))
