import numpy as np
import pytest
from scipy.sparse import csr_array

from ringkas.topics.classifier import load_model
from training.topic_learning import TrainingData, fit
from training.topics import seed_words


def test_every_shipped_topic_has_seed_words():
    assert set(seed_words()) == set(load_model().topics)


@pytest.mark.parametrize("topic", [0, 1])
def test_a_word_in_no_labelled_article_takes_its_topic_from_a_section_or_a_similar_word(topic):
    # Words 0 and 1 are in labelled articles, word 2 only in an unlabelled one, and word 3 in none.
    words = np.eye(4, dtype=np.float32)
    targets, sections = np.zeros((2, 21, 2))
    targets[:20], sections[20, topic] = np.eye(2)[[0, 1] * 10], 1
    articles, word_vectors = csr_array(words[[0, 1] * 10 + [2]]), words[[0, 1, 2, topic]]
    data = TrainingData(articles, targets, sections, np.zeros(21, int), np.zeros((4, 2)), word_vectors)

    weights = fit(data, np.arange(21)).weights

    assert weights.argmax(axis=1).tolist() == [0, 1, topic, topic]
    assert weights[2:, topic].min() > 0
