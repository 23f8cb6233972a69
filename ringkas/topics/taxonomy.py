"""The shipped model's topics, with their display names and nearest IPTC Media Topics."""

from typing import NamedTuple

from ringkas.topics.options import OTHER


class Topic(NamedTuple):
    english: str
    indonesian: str
    iptc: str | None


TOPICS = {
    "agama": Topic("Religion", "Agama", "12000000"),
    "bencana": Topic("Disasters and accidents", "Bencana dan kecelakaan", "03000000"),
    "budaya": Topic("Culture", "Budaya", "20000038"),
    "cuaca": Topic("Weather", "Cuaca", "17000000"),
    "edukasi": Topic("Education", "Pendidikan", "05000000"),
    "ekonomi": Topic("Economy", "Ekonomi", "04000000"),
    "gaya_hidup": Topic("Lifestyle", "Gaya hidup", "10000000"),
    "hiburan": Topic("Entertainment", "Hiburan", "20000002"),
    "hukum": Topic("Crime and law", "Hukum dan kriminal", "02000000"),
    "internasional": Topic("World", "Internasional", "20000638"),
    "kesehatan": Topic("Health", "Kesehatan", "07000000"),
    "lingkungan": Topic("Environment", "Lingkungan", "06000000"),
    "olahraga": Topic("Sport", "Olahraga", "15000000"),
    "otomotif": Topic("Motoring", "Otomotif", "20000296"),
    "politik": Topic("Politics", "Politik", "11000000"),
    "sains": Topic("Science", "Sains", "13000000"),
    "sosial": Topic("Society", "Sosial", "14000000"),
    "teknologi": Topic("Technology", "Teknologi", "20000756"),
    OTHER: Topic("Other", "Lainnya", None),
}


def display_name(topic: str, language: str = "en") -> str:
    """The name to show in `en` or `id`. A user's own topic is shown as it is."""
    if not (known := TOPICS.get(topic)):
        return topic
    return known.indonesian if language == "id" else known.english


def iptc_code(topic: str | None) -> str | None:
    """A QCode such as `medtop:03000000`. None for `lainnya` and for a user's own topic."""
    known = TOPICS.get(topic or OTHER)
    return f"medtop:{known.iptc}" if known and known.iptc else None
