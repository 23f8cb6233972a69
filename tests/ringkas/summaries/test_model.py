import numpy as np
import pytest

from ringkas.errors import RingkasError
from ringkas.summaries.model import SHIPPED, Model, load_model
from ringkas.summaries.summarizer import model_version


def test_the_version_follows_the_files_content(tmp_path):
    weights = load_model().weights
    Model(weights).save(tmp_path / "same.npz")
    Model({**weights, "output": weights["output"] * 2}).save(tmp_path / "other.npz")
    assert load_model(tmp_path / "same.npz").version == model_version("learned").partition(".")[0]
    assert load_model(tmp_path / "other.npz").version != load_model().version


def test_a_file_of_another_format_is_refused(tmp_path):
    with np.load(SHIPPED) as file:
        np.savez(tmp_path / "newer.npz", **{**file, "format": 99})
    with pytest.raises(RingkasError, match="format 99"):
        load_model(tmp_path / "newer.npz")
