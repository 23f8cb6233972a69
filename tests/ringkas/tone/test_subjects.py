"""All texts here are fiction."""

import pytest

from ringkas.tone.subjects import subject_key, subject_named


def mentions(name, headline, *sentences):
    return [one.sentence[one.start : one.end] for one in subject_named(name).find(headline, sentences, 5)]


def test_spellings_of_a_name_share_a_key():
    assert {subject_key(name) for name in ("PT Sinar Lirih (Persero) Tbk.", "sinar-lirih")} == {"sinar lirih"}


@pytest.mark.parametrize(
    ("name", "sentence", "found"),
    [
        ("PT Lirihindo Tbk", "Laba LIRIHINDO naik.", ["LIRIHINDO"]),
        ("Lirih", "Laba Lirihindo naik.", []),
        ("Bank Senja", "Laba Senja naik.", ["Senja"]),
        ("Bank Senja", "Laba Bank Lirih naik saat senja.", []),
        ("Darto Wiguna", "Menurut Darto, harga naik.", ["Darto"]),
        ("Darto Wiguna", "Menurut Darto Sunyi, harga naik.", []),
        ("Polres Lirih", "Polres belum menjawab.", []),
        (["Sinar Lirih", "SL"], "Saham SL naik.", ["SL"]),
    ],
)
def test_a_name_is_found_by_its_own_forms_only(name, sentence, found):
    assert mentions(name, None, sentence) == found


def test_a_short_form_in_the_headline_counts_unless_the_text_gives_it_to_another():
    assert mentions("Darto Wiguna", "Darto Raih Emas") == ["Darto"]
    assert mentions("Darto Wiguna", "Darto Raih Emas", "Darto Sunyi meraih emas.") == []
