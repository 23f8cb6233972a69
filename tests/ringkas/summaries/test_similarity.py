from math import log, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.summaries.similarity import Similarity, WeightedSimilarity

bags = st.lists(st.sampled_from("abcdefg"), max_size=8)
FORMULAS = {
    "jaccard": lambda q, d: len(q & d) / len(q | d),
    "dice": lambda q, d: 2 * len(q & d) / (len(q) + len(d)),
    "cosine": lambda q, d: len(q & d) / sqrt(len(q) * len(d)),
}


@pytest.mark.parametrize("measure", FORMULAS)
@given(sentences=st.lists(bags, min_size=1, max_size=6), query=bags)
def test_set_measures_follow_the_papers_formulas(measure, sentences, query):
    wanted = [FORMULAS[measure](set(query), set(stems)) if query and stems else 0 for stems in sentences]
    assert Similarity(sentences, measure).to_query(query) == pytest.approx(wanted)


def test_tf_idf_df_weighs_a_stem_by_its_count_and_both_frequencies():
    stems = WeightedSimilarity([["a", "a", "b", "all"], ["b", "all"], ["c", "all"]])
    a, b = log(3 / 1) * 1, log(3 / 2) * 2
    size = sqrt((2 * a) ** 2 + b**2)
    assert stems.to_query(["a", "unseen"]) == pytest.approx([2 * a / size, 0, 0])
    assert stems.to_sentence(1) == pytest.approx([b / size, 1, 0])
    assert not stems.to_query(["all"]).any()
