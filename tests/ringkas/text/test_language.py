"""All sample text here is fiction."""

import pytest

from ringkas.text.document import PROFILES, preprocess
from ringkas.text.language import is_indonesian
from training.corpora import rows


@pytest.mark.parametrize("profile", PROFILES.values(), ids=PROFILES)
@pytest.mark.parametrize(
    "text",
    [
        "The government said on Monday that floods had hit three villages in Bekasi.",
        "THE GOVERNMENT SAID ON MONDAY THAT FLOODS HAD HIT THREE VILLAGES.",
        "Heavy rain flooded three villages yesterday.",
        "Pamarentah kutha bakal mbangun kreteg anyar ing desa iku, amarga kreteg sing lawas wis rusak.",
        "Para warga sami ngungsi dhateng bale desa amargi toya lepen sampun minggah.",
        "Warga anu imahna kakeueum geus dipindahkeun ka bale desa ku patugas.",
        "El gobierno anunció que las lluvias inundaron tres pueblos para el lunes.",
        "Het water steeg maandag snel en de bewoners moesten vertrekken.",
        "政府周一表示，洪水淹没了三个村庄。",
        "你好",
        "Правительство заявило, что наводнение затопило три деревни, сообщает BBC.",
        "قالت الحكومة إن الفيضانات غمرت ثلاث قرى",
        "น้ำท่วมสามหมู่บ้านเมื่อวันจันทร์",
    ],
)
def test_other_languages_are_flagged(text, profile):
    assert not preprocess(text, profile=profile).indonesian
    assert not preprocess(f"{text} " * 40, profile=profile).indonesian


@pytest.mark.parametrize(
    "text",
    [
        "Banjir.",
        "12.000",
        "Harga cabai naik.",
        "BANJIR RENDAM TIGA DESA",
        "Manchester United kalahkan West Ham United 2-1.",
        "Onana; Dalot, Maguire, De Ligt, Shaw; Casemiro, Van de Beek, Fernandes",
        "Film The Lord of the Rings tayang lagi.",
        "Gue gak tau kenapa doi bete banget.",
        "Startup fintech itu merilis update software cloud.",
    ],
)
def test_short_informal_or_name_heavy_indonesian_passes(text):
    assert is_indonesian(text)


def test_real_headlines_pass(shared):
    items = rows("feed_items")
    assert sum(not is_indonesian(item["title"]) for item in items) <= 0.001 * len(items)
