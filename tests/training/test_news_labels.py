import pytest

from ringkas.topics.taxonomy import TOPICS
from training.news_labels import is_antara, labelled_items, may_train_on


def test_antara_is_known_by_portal_or_credit_and_not_by_the_common_word():
    assert is_antara("antaranews.com", "")
    assert is_antara("jpnn.com", "Demikian katanya. (antara/jpnn)")
    assert is_antara("kompas.com", "Demikian katanya. Sumber: Antara")
    assert not is_antara("kompas.com", "Antara lain, jarak antara dua desa.")


@pytest.mark.parametrize(
    ("published", "allowed"),
    [
        ("Rabu, 18 Juni 2025 - 06:48 WIB", False),
        ("Diperbarui 19 Jun 2025, 18:30 WIB", False),
        ("Kompas.com - 19/06/2025, 21:00 WIB", False),
        ("Sat, 15 Aug 2026 12:17:40 +0700", False),
        ("17 Jun 2025", True),
        (None, True),
    ],
)
def test_the_test_days_are_kept_from_training_in_any_spelling(shared, published, allowed):
    row = {"title": "Berita fiksi", "text": "Isi.", "portal": "kabar-fiksi", "published": published}
    assert may_train_on(row) == allowed


@pytest.mark.slow
def test_the_parts_share_no_headline_and_use_known_topics(shared):
    train, test = labelled_items("train"), labelled_items("test")
    assert len(train) > 10_000
    assert len(test) == 1000
    assert not {item.title for item in train} & {item.title for item in test}
    assert {topic for item in train + test for topic in item.topics} < TOPICS.keys()
