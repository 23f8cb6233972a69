"""All texts here are fiction."""

import random

import pytest

import ringkas
from ringkas.tone.labels import TONES
from tests.support.tone import AWARD, FIRE, TIMETABLE


@pytest.mark.parametrize(("article", "tone"), [(FIRE, "negatif"), (AWARD, "positif"), (TIMETABLE, "netral")])
def test_an_article_gets_its_tone_with_a_sentence_of_its_own(article, tone):
    result = ringkas.classify_tone(**article)

    assert result.tone == tone
    assert result.evidence in f"{article['title']} {article['text']}" and result.evidence
    assert ringkas.analyze(**article).tone == result


@pytest.mark.parametrize(
    ("text", "subject", "tone"),
    [
        ("Polres Lirih menangkap Darto Wiguna, tersangka pencurian motor.", "Darto Wiguna", "negatif"),
        ("Polres Lirih menangkap Darto Wiguna, tersangka pencurian motor.", "Polres Lirih", "positif"),
        ("Persilir kalahkan Persenja 3-0 di laga final.", "Persilir", "positif"),
        ("Persilir kalahkan Persenja 3-0 di laga final.", "Persenja", "negatif"),
        ("Persilir dikalahkan Persenja 0-3 di laga final.", "Persilir", "negatif"),
        ("Gempa merusak ratusan rumah dan menewaskan tiga warga, kata BMKG.", "BMKG", "netral"),
    ],
)
def test_the_tone_towards_a_subject_follows_who_did_what(text, subject, tone):
    assert ringkas.classify_tone(text, subject=subject).tone == tone


@pytest.mark.parametrize(
    ("plain", "negated", "tone"),
    [
        ("Persilir raih gelar juara.", "Persilir gagal raih gelar juara.", "positif"),
        ("Sinar Lirih berhasil mencapai target.", "Sinar Lirih tidak berhasil mencapai target.", "positif"),
        ("Gempa itu menimbulkan kerusakan.", "Gempa itu tidak menimbulkan kerusakan.", "negatif"),
        ("Sinar Lirih bangkrut.", "Sinar Lirih bantah bangkrut.", "negatif"),
    ],
)
def test_a_negation_or_a_denial_weakens_what_it_governs(plain, negated, tone):
    before, after = (ringkas.classify_tone(text).probabilities[tone] for text in (plain, negated))

    assert after < before - 0.05


def test_a_foreign_text_or_an_unnamed_subject_is_neutral_without_evidence():
    english = "The warehouse burned down on Monday night, and two of the workers were killed in the fire."

    for result in ringkas.classify_tone(english), ringkas.classify_tone(**FIRE, subject="Pelni"):
        assert (result.tone, result.evidence, result.confidence) == ("netral", "", pytest.approx(1 / 3))


@pytest.mark.parametrize(("text", "subject"), [("", None), (" \n", None), ("Banjir.", ""), ("Banjir.", [])])
def test_an_empty_text_or_subject_is_refused(text, subject):
    with pytest.raises(ringkas.InputError):
        ringkas.classify_tone(text, subject=subject)


def test_any_text_gets_probabilities_that_sum_to_one():
    draw = random.Random(7)
    pieces = [
        *FIRE["text"].split(),
        "tidak",
        "&",
        "~",
        "<",
        "@",
        "12",
        "?",
        "\n\n",
        "é",
        "(",
        "Sinar",
        "Lirih",
    ]
    for _ in range(300):
        text, title = (" ".join(draw.choices(pieces, k=draw.randrange(size))) for size in (40, 6))
        result = ringkas.classify_tone(f"Kabar. {text}", title, draw.choice([None, "Sinar Lirih", "kabar"]))

        assert sum(result.probabilities.values()) == pytest.approx(1)
        assert result.confidence == result.probabilities[result.tone] == max(result.probabilities.values())
        assert tuple(result.probabilities) == TONES
