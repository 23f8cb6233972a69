import numpy as np
import pytest

from ringkas.summaries.network import SUMMARY_WORDS, forward
from tests.support.fiction import SENTENCES, TITLE
from training import summary_network
from training.summaries import prepare, train


def test_the_gradients_are_the_slopes_of_the_loss():
    random = np.random.default_rng(0)
    weights = {
        name: values.astype(float) for name, values in summary_network.initial_weights(5, random).items()
    }
    features, targets = random.normal(size=(2, 4, 5)), random.random((2, 4, 2))
    lengths = np.array([[20.0, 9, 31, 14], [25, 12, 0, 0]])
    dropout = 2.0 * random.integers(2, size=(2, 4, summary_network.UNITS))

    def loss(weights):
        output = forward(weights, features, lengths, dropout).output
        entropy = -targets * np.log(output) - (1 - targets) * np.log(1 - output)
        return (entropy @ summary_network.OUTPUT_WEIGHTS * lengths).sum() / SUMMARY_WORDS

    slopes = summary_network.gradients(weights, features, lengths, targets, dropout)
    for name, values in weights.items():
        step = 1e-7 * random.normal(size=values.shape)
        change = loss(weights | {name: values + step}) - loss(weights | {name: values - step})
        assert change / 2e-7 == pytest.approx((slopes[name] * step).sum() / 1e-7, rel=1e-4), name


def test_training_learns_the_references_and_gives_the_same_file_twice(tmp_path):
    article = {"title": TITLE, "sentences": SENTENCES, "summary": SENTENCES[6], "extractive": [[6]]}
    examples = prepare([article] * 4)
    for name in ("one.npz", "two.npz"):
        model = train(examples, networks=1)
        model.save(tmp_path / name)
    assert (tmp_path / "one.npz").read_bytes() == (tmp_path / "two.npz").read_bytes()
    assert model.predict(examples.features[0, :8], examples.lengths[0, :8]).argmax() == 6
