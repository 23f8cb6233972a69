import numpy as np
import pytest

from ringkas.entities.model import load_model
from ringkas.entities.tagger import tag
from training.entities.fitting import train
from training.entities.samples import news
from training.entities.self_training import best_tags


def test_a_name_cannot_go_on_from_a_word_outside_it():
    outside, begin_person, continue_person = 0, 1, 4
    probabilities = np.zeros((3, 7), np.float32)
    probabilities[0, [outside, begin_person]] = 0.6, 0.4
    probabilities[1, [outside, continue_person]] = 0.1, 0.9
    probabilities[2, [outside, continue_person]] = 0.3, 0.7
    tags = best_tags(probabilities, opens=np.array([True, False, True]))
    assert tags.tolist() == [begin_person, continue_person, outside]


@pytest.mark.slow
def test_a_short_training_gives_a_tagger_that_survives_saving(shared, tmp_path):
    train(news()[::50], [], teachers=1, epochs=(2, 2)).save(tmp_path / "tagger.npz")
    found = tag(["Hal itu, kata Ahmad Santoso, terjadi di Jakarta."], "", load_model(tmp_path / "tagger.npz"))
    assert [mention.text for mention, scores in found if sum(scores) > 0.5] == ["Ahmad Santoso", "Jakarta"]
