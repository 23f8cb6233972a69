import random

import pytest
from scipy import stats

from ringkas.evaluation.significance import holm, mcnemar_test, paired_t_test


@pytest.mark.parametrize("size", [2, 5, 30, 400])
def test_the_t_test_is_scipys(size):
    chance = random.Random(size)
    ours, theirs = ([chance.random() + shift for _ in range(size)] for shift in (0.05, 0))
    test = paired_t_test([one - other for one, other in zip(ours, theirs, strict=True)])
    assert test.p == pytest.approx(stats.ttest_rel(ours, theirs).pvalue)
    assert test.wins + test.losses == size


@pytest.mark.parametrize(("differences", "p"), [([0.3], None), ([0.1, 0.1], None), ([0, 1e-17, 0], 1)])
def test_the_t_test_claims_nothing_without_variance(differences, p):
    assert paired_t_test(differences).p == p


@pytest.mark.parametrize(("wins", "losses"), [(9, 1), (3, 3), (0, 6), (120, 95)])
def test_mcnemars_test_is_the_exact_binomial(wins, losses):
    test = mcnemar_test([1] * wins + [0] * 50 + [-1] * losses)
    assert test.p == pytest.approx(stats.binomtest(wins, wins + losses).pvalue)
    assert (test.wins, test.ties, test.losses) == (wins, 50, losses)


def test_systems_that_always_agree_do_not_differ():
    assert mcnemar_test([0, 0, 0]).p == 1


def test_holm_steps_down_and_never_reorders():
    assert holm([0.01, None, 0.04, 0.03, 0.6]) == pytest.approx([0.04, None, 0.09, 0.09, 0.6])
