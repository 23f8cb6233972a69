"""Floors for the shipped model, a little under what it scores in docs/quality.md."""

import pytest

from benchmarks.tone import held_out_cases, score, shipped_model, word_list


@pytest.mark.parametrize(
    ("name", "accuracy", "macro_f1", "opposite", "calibration_error"),
    [
        ("feed items", 0.855, 0.77, 0.03, 0.05),
        ("articles", 0.87, 0.78, 0.04, 0.06),
        ("subjects of both", 0.775, 0.76, 0.03, 0.05),
        ("market headlines", 0.85, 0.845, 0.04, 0.07),
        ("company articles", 0.65, 0.62, 0.03, 0.11),
    ],
)
def test_the_shipped_model_keeps_its_quality(shared, name, accuracy, macro_f1, opposite, calibration_error):
    cases = held_out_cases()[name]
    either_tone, scores = score(shipped_model, cases)

    assert either_tone >= accuracy
    assert scores.macro_f1 >= max(macro_f1, score(word_list, cases).by_main_tone.macro_f1)
    assert scores.opposite_share <= opposite
    assert scores.calibration_error <= calibration_error
