import pytest

import ringkas
from ringkas.entities.regions import find_regions, region_names
from ringkas.errors import InputError


@pytest.mark.parametrize(
    ("where", "regions"),
    [
        ("Surabaya", ["35.78"]),
        ("Kabupaten Bogor", ["32.01"]),
        ("Kota Bogor", ["32.71"]),
        ("Bogor", ["32"]),  # A city and a regency.
        ("Sumatra Utara", ["12"]),
        ("Jaksel", ["31.74"]),
        ("Solo", ["33.72"]),
        ("Cengkareng", ["31.73"]),
        ("Kecamatan Sukasari", ["32"]),  # Four regencies of Jawa Barat have one.
        ("Kecamatan Sukadana", [None]),
        ("Kecamatan Sukasari, Kota Bandung", ["32.73", "32.73"]),
        ("Jalan Melati, Menteng, Jakarta Pusat", ["31.71", "31.71", "31.71"]),
        ("Kuningan, Jakarta Selatan", ["31.74", "31.74"]),
        ("Kuningan, Jawa Barat", ["32.08", "32"]),
        ("Puncak, Bogor", ["32", "32"]),
        ("Banjar", [None]),
        ("Medan, Surabaya, dan Bali", ["12.71", "35.78", "51"]),
        ("Malaysia, Batam", [None, "21.71"]),
        ("Osaka, Jepang", [None, None]),
    ],
)
def test_a_place_gets_the_smallest_region_that_is_certain(where, regions):
    assert [
        entity.region for entity in ringkas.find_entities(f"Banjir terjadi di {where} kemarin.")
    ] == regions


@pytest.mark.parametrize(
    "dateline", ["SERAMBINEWS.COM, BANDA ACEH - ", "Banda Aceh (ANTARA) - ", "BANDA ACEH, KOMPAS.com - "]
)
def test_the_dateline_is_a_place(dateline):
    [place] = ringkas.find_entities(f"{dateline}Harga cabai naik sejak pekan lalu.")
    assert (place.name, place.region, place.about) == ("Banda Aceh", "11.71", False)


def test_codes_and_names_lead_to_each_other():
    assert region_names("32.73") == ("Jawa Barat", "Kota Bandung")
    assert region_names("32") == ("Jawa Barat", None)
    assert find_regions("kab. bandung") == ["32.04"]
    assert find_regions("Tanjungpinang") == find_regions("Tanjung Pinang") == ["21.72"]
    with pytest.raises(InputError, match="no region '99'"):
        region_names("99")
