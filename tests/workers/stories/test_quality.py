import pytest

from training.stories import group, score, title_baseline
from training.story_pairs import corpus, labelled


@pytest.mark.slow
def test_grouping_holds_its_floors_on_the_labelled_pairs(shared):
    items = corpus("full texts") + corpus("teasers")
    stories = group(items)
    pairs = labelled("test")
    precision, recall = score(pairs, lambda pair: stories[pair.one] == stories[pair.other])
    overlap = score(pairs, title_baseline({item.row: item.title for item in items}))
    assert all(stories.values())
    assert precision >= 0.89 and recall >= 0.79
    assert precision > overlap[0] + 0.1
