from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.errors import InputError
from ringkas.evaluation.sampling import draw, merge_groups, split_off

ITEMS = [("abc"[n % 3] if n < 30 else "a", n) for n in range(100)]


def test_a_seed_always_draws_the_same_sample():
    plain = [("", n) for n in range(100)]
    assert draw(plain, 4, seed=1) == [40, 74, 79, 90] != draw(plain, 4, seed=2)


def test_every_item_is_about_as_likely():
    counts = Counter(n for seed in range(1000) for n in draw((("", n) for n in range(10)), 3, seed))
    assert all(250 < counts[n] < 350 for n in range(10))


@pytest.mark.parametrize(("size", "each"), [(None, 10), (12, 4), (14, 4)])
def test_classes_come_out_equal(size, each):
    assert Counter(ITEMS[n][0] for n in draw(ITEMS, size, 0)) == dict.fromkeys("abc", each)


def test_classes_that_are_too_small_are_named():
    with pytest.raises(InputError, match=r"needs 20 articles of each class.*b \(10\), c \(10\)"):
        draw(ITEMS, 60, 0)


@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from("ab")), max_size=30), st.integers(0, 99))
def test_a_split_keeps_groups_whole_and_comes_near_each_quota(shared, seed):
    groups, classes = zip(*shared, *((n, "ab"[n % 2]) for n in range(100, 160)), strict=True)
    in_test = split_off(groups, classes, 0.25, seed)
    assert len(set(zip(groups, in_test, strict=True))) == len(set(groups))
    for name in "ab":
        sides = [side for side, its in zip(in_test, classes, strict=True) if its == name]
        assert abs(sum(sides) - len(sides) / 4) <= max(Counter(groups).values())


def test_one_story_cannot_be_split():
    with pytest.raises(InputError, match="too few"):
        split_off([1, 1, 1], "aaa", 0.5, 0)


def test_a_copy_joins_its_story_to_that_of_its_original():
    assert merge_groups("abbcdc", [None, 0, None, None, None, 2]) == [*"aaaada"]
