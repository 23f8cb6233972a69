import pytest

from ringkas.errors import InputError
from ringkas.evaluation.stems import GoldStem, score_stemmer


def test_accuracy_counts_rows_by_type_and_occurrences_by_token():
    scores = score_stemmer(str, [GoldStem("beli", "beli", 9), GoldStem("dibeli", "beli", 1)])
    assert (scores.type_accuracy, scores.token_accuracy) == (0.5, 0.9)


def test_strength_gives_the_published_figures():
    gold = [GoldStem(str(number), "") for number in range(13_515)]
    scores = score_stemmer(lambda word: str(int(word) % 8_665), gold)
    assert scores.words_per_class == pytest.approx(1.56, abs=0.005)
    assert scores.index_compression == pytest.approx(0.3589, abs=0.00005)


def test_a_word_with_two_roots_is_one_term():
    scores = score_stemmer(str, [GoldStem("beruang", "beruang"), GoldStem("beruang", "uang")])
    assert (scores.words, scores.stems, scores.type_accuracy) == (1, 1, 0.5)


def test_nothing_to_score_is_an_error():
    with pytest.raises(InputError, match="no words"):
        score_stemmer(str, [])
