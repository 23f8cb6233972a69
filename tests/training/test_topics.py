import pytest

from ringkas.topics.classifier import load_model
from ringkas.topics.options import OTHER
from training.corpora import rows
from training.topics import is_antara, model_labels, seed_words


def test_seeds_and_model_labels_use_the_shipped_topics():
    names = {*load_model().topics, OTHER}
    assert set(seed_words()) == set(model_labels().values()) == names


@pytest.mark.slow
def test_model_labels_point_at_unlabelled_rows_of_other_portals_than_antara(shared):
    files = {name: rows(name) for name in ("articles_unlabelled", "feed_items")}
    labelled = [files[name][index] for name, index in model_labels()]
    assert not any(row.get("topic") or is_antara(row["portal"], "") for row in labelled)


def test_antara_is_known_by_portal_or_credit_and_not_by_the_common_word():
    assert is_antara("antaranews.com", "")
    assert is_antara("jpnn.com", "Demikian katanya. (antara/jpnn)")
    assert is_antara("kompas.com", "Demikian katanya. Sumber: Antara")
    assert not is_antara("kompas.com", "Antara lain, jarak antara dua desa.")
