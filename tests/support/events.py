"""Made-up reports of a few events, for the tests of stories. All of it is fiction."""

from datetime import datetime, timedelta

from ringkas.text.dates import WIB

NOON = datetime(2026, 3, 10, 12, tzinfo=WIB)  # a Tuesday


def report(source, title, text, hours=0.0, **fields):
    return {
        "source": source,
        "title": title,
        "text": text,
        "published_at": NOON + timedelta(hours=hours),
    } | fields


FERRY = [
    report(
        "antara",
        "Kapal feri Camar Lestari terbakar di Selat Rupat",
        "Kapal feri Camar Lestari terbakar di Selat Rupat pada Selasa dini hari. Tim SAR mengevakuasi 212 "
        "penumpang ke Pelabuhan Dumai. Api diduga berasal dari truk pengangkut cat di geladak bawah.",
    ),
    report(
        "tribun",
        "Feri Camar Lestari Terbakar, 212 Penumpang Dievakuasi",
        "Sebanyak 212 penumpang dievakuasi setelah feri Camar Lestari terbakar di Selat Rupat. Tiga awak "
        "kapal dirawat di rumah sakit karena menghirup asap. Nakhoda sempat meminta tolong lewat radio.",
        1,
    ),
    report(
        "detik",
        "KNKT Selidiki Kebakaran Feri Camar Lestari di Selat Rupat",
        "KNKT mengirim lima penyelidik untuk mengusut kebakaran feri Camar Lestari di Selat Rupat. Bangkai "
        "kapal feri ditarik ke galangan terdekat. Operator menjanjikan ganti rugi bagi penumpang.",
        5,
    ),
]
MUSEUM = [
    report(
        "antara",
        "Keris pusaka Kiai Lembayung dicuri dari Museum Wanasari",
        "Keris pusaka Kiai Lembayung dicuri dari lemari kaca Museum Wanasari. Polisi memeriksa dua satpam.",
        2,
    ),
    report(
        "tribun",
        "Museum Wanasari Kehilangan Keris Kiai Lembayung",
        "Pencuri membobol Museum Wanasari dan membawa keris Kiai Lembayung. Kamera pengawas ternyata mati.",
        3,
    ),
]
HARVEST = report(
    "antara",
    "Petani kopi Sukamanah menikmati panen raya",
    "Petani kopi Sukamanah memanen 40 ton biji arabika. Koperasi mengekspor separuhnya ke Norwegia.",
    4,
)
REPRINT = FERRY[0] | {
    "source": "kompas",
    "title": "Detik-detik Feri Terbakar di Selat Rupat!",
    "text": FERRY[0]["text"].replace("dini hari", "pagi"),
    "published_at": NOON + timedelta(hours=2),
}
# Five events of one affair. The first is two days before the others.
BORDER = [
    report(
        "antara",
        "Valdoria Tutup Perbatasan dengan Karmenia",
        "Pemerintah Valdoria menutup seluruh pos perbatasan darat. Truk logistik menuju Karmenia mengantre "
        "belasan kilometer. Valdoria menuduh Karmenia melindungi penyelundup.",
        -48,
    ),
    report(
        "antara",
        "Karmenia Usir Duta Besar dan Diplomat Valdoria",
        "Duta besar beserta enam diplomat diberi tenggat sepekan untuk berkemas dan meninggalkan Karmenia. "
        "Kedutaan Valdoria disegel. Duta dan diplomat itu diusir malam ini.",
        -11.5,
    ),
    report(
        "tribun",
        "Rudal Valdoria Hantam Kilang Minyak Karmenia",
        "Dua rudal jelajah menghantam kilang minyak terbesar di Karmenia. Rudal kedua membakar tangki "
        "kilang, dan pasokan minyak terhenti. Militer Valdoria mengakui serangan rudal ke kilang itu.",
        -3,
    ),
    report(
        "detik",
        "Ribuan Pengungsi Karmenia Kelaparan, Valdoria Tolak Konvoi Bantuan",
        "Ribuan pengungsi di Karmenia kekurangan makanan, selimut dan obat. Konvoi relawan tertahan karena "
        "Valdoria menolak koridor kemanusiaan. Tenda pengungsi penuh, dan pengungsi menanti konvoi.",
        0,
    ),
    report(
        "kompas",
        "Perundingan Gencatan Senjata Valdoria dan Karmenia Buntu",
        "Perundingan gencatan senjata berakhir tanpa kesepakatan, kata juru runding Valdoria. Delegasi dari "
        "Karmenia menolak draf usulan penengah. Perundingan gencatan senjata ditunda.",
        11.5,
    ),
]
