import numpy as np
import pytest

from ringkas.errors import InputError
from ringkas.tone.classifier import classify_tone
from ringkas.tone.model_file import SHIPPED, load_tone_model, save_tone_model
from ringkas.topics.classifier import SHIPPED as TOPIC_MODEL
from tests.support.tone import FIRE


def test_a_saved_model_gives_the_same_answers(tmp_path):
    save_tone_model(load_tone_model(), tmp_path / "tone.npz")

    for subject in None, "Sinar Lirih":
        saved = classify_tone(**FIRE, subject=subject, model=tmp_path / "tone.npz")
        assert saved.probabilities == classify_tone(**FIRE, subject=subject).probabilities


@pytest.mark.parametrize(
    "content", [b"", b"text", SHIPPED.read_bytes()[:5000], TOPIC_MODEL.read_bytes()], ids=len
)
def test_a_file_that_is_no_tone_model_is_refused(tmp_path, content):
    (tmp_path / "tone.npz").write_bytes(content)

    with pytest.raises(InputError, match="is not a Ringkas tone model"):
        load_tone_model(tmp_path / "tone.npz")


def test_a_missing_file_or_a_newer_format_is_named(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        load_tone_model(tmp_path / "tone.npz")
    np.savez(tmp_path / "tone.npz", tone_format=99)
    with pytest.raises(InputError, match="Upgrade Ringkas"):
        load_tone_model(tmp_path / "tone.npz")
