import pytest

from ringkas.text.stemming import STEMMERS

first_match = STEMMERS["first-match"]


@pytest.mark.parametrize(
    ("word", "root"),
    [
        ("menanya", "tanya"),
        ("memukul", "pukul"),
        ("menyayangi", "sayang"),
        ("belajar", "ajar"),
        ("bekerja", "kerja"),
        ("terpercaya", "percaya"),
        ("memfitnah", "fitnah"),
        ("bukunyalah", "buku"),
        ("mempermainkannya", "main"),
    ],
)
def test_follows_the_published_rules(word, root):
    assert first_match(word) == root


def test_takes_the_first_root_even_where_a_later_one_is_right():
    assert first_match("bekasi") == "bekas"
    assert first_match("katakan") == "katak"


@pytest.mark.parametrize("word", ["dimakanan", "berjalani", "kejalankan", "sejalani", "terjalanan"])
def test_refuses_forbidden_pairs(word):
    assert first_match(word) == word


@pytest.mark.parametrize("word", ["sekolah", "diblablakan", "kubeli", "dedaunan"])
def test_returns_roots_and_words_that_its_rules_do_not_reach(word):
    assert first_match(word) == word
