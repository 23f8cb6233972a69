"""Two weeks of fictional news about Pertamina and PLN, for reports."""

from datetime import datetime

from storage.filters import Filters, time_zone
from tests.support.store import add_articles

WEEK = {"since": "2025-06-09", "until": "2025-06-15"}
PERTAMINA = Filters(query="Pertamina", **WEEK)

_GOOD = (
    "{0} Raih Penghargaan, Laba Tumbuh Pesat",
    "PT {0} berhasil meraih penghargaan berkat kinerja terbaik di Kota Bandung, Jawa Barat. "
    "Laba {0} tumbuh pesat dan prestasi itu mendapat apresiasi.\n\n"
    '"Penghargaan ini menjadi semangat bagi {0} untuk terus melayani masyarakat di seluruh Indonesia," '
    "kata Direktur Utama {0} Ratna Wulandari.",
)
_BAD = (
    "Kilang {0} Terbakar, Tiga Pekerja Tewas",
    "Kebakaran melanda kilang PT {0} di Kabupaten Cilacap, Jawa Tengah. "
    "Tiga pekerja {0} tewas dan belasan korban luka parah akibat ledakan.\n\n"
    '"Kami menyelidiki dugaan kelalaian {0} yang menyebabkan kebakaran dan korban jiwa ini," '
    "kata Kapolres Cilacap Bambang Prakoso.",
)
_PASSING = (
    "Jadwal Festival Kuliner Akhir Pekan Ini",
    "Festival kuliner digelar di alun-alun pada akhir pekan ini. Panitia menyiapkan seratus gerai makanan. "
    "Pengunjung festival dapat datang sejak pagi. Tempat parkir tersedia di dekat kantor {0}.",
)


def article(kind, name, day, hour=9, source="antara", **fields):
    title, text = (part.format(name) for part in {"good": _GOOD, "bad": _BAD, "passing": _PASSING}[kind])
    published_at = datetime(2025, 6, day, hour, tzinfo=time_zone("WIB"))
    return {"title": title, "text": text, "source": source, "published_at": published_at} | fields


def stock_coverage(context):
    """In WEEK, Pertamina has 3 good and 2 bad articles and 1 passing mention; PLN has 2 good ones."""
    return add_articles(
        context,
        article("bad", "Pertamina", 11, source="detik"),
        article("bad", "Pertamina", 11, 12, source="Detik"),
        article("good", "Pertamina", 9, 0),
        article("good", "Pertamina", 13, source="kompas"),
        article("good", "Pertamina", 15, 23),
        article("passing", "Pertamina", 12, source="tempo"),
        article("good", "PLN", 10),
        article("good", "PLN", 14),
        article("good", "Pertamina", 2),
        article("bad", "Pertamina", 8, 23),
        article("good", "Pertamina", 16, 0),
        article("bad", "Pertamina", 12, origin="import", published_at=None),
    )
