import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.errors import InputError
from ringkas.topics import model_file
from ringkas.topics.classifier import classify, load_model
from ringkas.topics.model_file import check_destination, read_model, save_model
from ringkas.topics.options import METHODS, TrainingOptions
from ringkas.topics.training import train_model
from tests.support.topics import FISHING, examples


def trained(method="ensemble"):
    return train_model(examples(), TrainingOptions(method)).model


def rewritten(path, method, header=(), **changes):
    save_model(trained(method), path)
    with np.load(path) as file:
        arrays = dict(file)
    text = json.dumps(json.loads(arrays["header"].tobytes()) | dict(header))
    arrays["header"] = np.frombuffer(text.encode(), np.uint8)
    np.savez(path, **arrays | {name: change(arrays[name]) for name, change in changes.items()})
    return path


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "whole.npz"
    save_model(trained(), path)
    return path


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_model_answers_as_it_did(method, tmp_path):
    model, path = trained(method), tmp_path / "any name"
    save_model(model, path)
    assert replace(classify(FISHING, model=path), model_version="unsaved") == classify(FISHING, model=model)
    assert list(tmp_path.iterdir()) == [path]


def test_training_again_gives_the_same_bytes(saved, tmp_path):
    save_model(trained(), tmp_path / "again.npz")
    assert (tmp_path / "again.npz").read_bytes() == saved.read_bytes()


def test_a_model_is_loaded_once_and_again_when_its_file_changes(tmp_path):
    path = tmp_path / "model.npz"
    save_model(trained("svm"), path)
    first = load_model(path)
    assert load_model(str(path)) is first
    save_model(trained("knn"), path)
    assert load_model(path).method == "knn"
    assert load_model(path).version != first.version


def test_a_failed_save_leaves_the_old_model(tmp_path):
    path = tmp_path / "model.npz"
    save_model(trained("svm"), path)
    with pytest.raises(ValueError, match="pickle"):
        save_model(replace(trained(), idf=np.array([object()])), path)
    assert list(tmp_path.iterdir()) == [path]
    assert read_model(path).method == "svm"


def test_only_a_model_may_be_overwritten(saved, tmp_path):
    check_destination(saved)
    (tmp_path / "labels.csv").write_text("topik,isi")
    for name, cause in (
        ("labels.csv", "not a topic model"),
        ("", "is a folder"),
        ("no/m.npz", "does not exist"),
    ):
        with pytest.raises(InputError, match=cause):
            check_destination(tmp_path / name)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "missing.npz", tmp_path):
        with pytest.raises(InputError, match=f"{path.name}: the topic model cannot be read"):
            load_model(path)


def test_a_newer_format_says_to_upgrade(tmp_path):
    with pytest.raises(InputError, match=r"format 2.*Upgrade"):
        read_model(rewritten(tmp_path / "m.npz", "svm", {"format": 2}))


@pytest.mark.parametrize(
    ("method", "changes"),
    [
        ("svm", {"header": {"kind": "ringkas-summaries"}}),
        ("svm", {"header": {"topics": ["satu"]}}),
        ("svm", {"header": {"features": {"stemmer": "unknown", "emphasis": False}}}),
        ("svm", {"header": {"calibration": {"sharpness": 1, "knee": 0, "half_length": 1}}}),
        ("svm", {"weights": lambda weights: weights[1:]}),
        ("svm", {"bias": lambda bias: bias * np.nan}),
        ("svm", {"idf": lambda idf: idf.astype(object)}),
        ("knn", {"rows": lambda rows: rows + 1}),
        ("knn", {"labels": lambda labels: labels + 1}),
    ],
)
def test_a_file_whose_parts_do_not_fit_is_refused(method, changes, tmp_path):
    with pytest.raises(InputError, match="damaged, or is not a Ringkas topic model"):
        read_model(rewritten(tmp_path / "m.npz", method, **changes))


def test_a_file_past_the_size_limit_is_refused(saved):
    with pytest.raises(InputError, match="the limit"):
        replace(model_file.FILES, max_bytes=100).read(saved)


@given(place=st.floats(0, 1, exclude_max=True), cut=st.booleans())
def test_a_cut_or_corrupted_file_is_refused_or_still_right(saved, place, cut):
    content = bytearray(saved.read_bytes())
    content[position := int(place * len(content))] ^= 0xFF
    path = saved.with_name("damaged.npz")
    path.write_bytes(content[:position] if cut else content)
    try:
        model = read_model(path)
    except InputError as error:
        assert "damaged.npz" in str(error)
    else:
        assert classify(FISHING, model=model).probabilities == classify(FISHING, model=saved).probabilities
