import pytest

from ringkas.evaluation.raters import Kappa, fleiss_kappa, score_each_other


def ratings(table):
    return [[category for category, count in enumerate(row) for _ in range(count)] for row in table]


def test_kappa_equals_the_worked_example_of_wikipedia_and_statsmodels():
    table = [
        [0, 0, 0, 0, 14], [0, 2, 6, 4, 2], [0, 0, 3, 5, 6], [0, 3, 9, 2, 0], [2, 2, 8, 1, 1],
        [7, 7, 0, 0, 0], [3, 2, 6, 3, 0], [2, 5, 3, 2, 2], [6, 5, 2, 1, 0], [0, 2, 2, 3, 7],
    ]  # fmt: skip
    assert fleiss_kappa(ratings(table)) == Kappa(pytest.approx(0.2099307), 10)


def test_kappa_takes_any_number_of_raters_and_skips_items_with_one():
    # Observed (1 + 1/3 + 1) / 3 = 7/9; by chance (5/9)² + (4/9)² = 41/81.
    assert fleiss_kappa(["aa", "aab", "bbbb", "a", ""]) == Kappa(pytest.approx(0.55), 3)


def test_kappa_is_undefined_without_items_or_variation():
    assert (fleiss_kappa([]), fleiss_kappa(["aa", "aa"])) == (Kappa(None, 0), Kappa(None, 2))


def test_each_person_is_scored_against_the_others():
    scores = score_each_other([[0, 1, 2], [0, 1, 3], [3, 4, 5]])
    assert scores["f"] == pytest.approx((2 / 3 + 0 + 1 / 3) / 3)
