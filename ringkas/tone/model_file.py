"""Tone models on disk: the terms and weights of their two scorers."""

from pathlib import Path

import numpy as np

from ringkas.messages import Message
from ringkas.model_files import Arrays, ModelFiles, NewerFormatError
from ringkas.tone.labels import TONES
from ringkas.tone.model import Scorer, ToneModel

SHIPPED = Path(__file__).with_name("data") / "default.npz"
FORMAT = 1
_PARTS = ("article", "subject")


def load_tone_model(model: ToneModel | str | Path | None = None) -> ToneModel:
    """The model in a file, or the shipped one. It is read again only when the file has changed."""
    return model if isinstance(model, ToneModel) else FILES.load(model)


def _to_arrays(model: ToneModel) -> Arrays:
    arrays: Arrays = {"tone_format": np.array(FORMAT)}
    for part in _PARTS:
        scorer: Scorer = getattr(model, part)
        arrays[f"{part}_terms"] = np.frombuffer("\n".join(scorer.rows).encode(), np.uint8)
        arrays[f"{part}_weights"] = scorer.weights[:-1].astype(np.float16)
    return arrays


def _from_arrays(arrays: Arrays, version: str) -> ToneModel:
    if (found := int(arrays["tone_format"])) > FORMAT:
        raise NewerFormatError(found, FORMAT)
    article, subject = (_scorer(arrays, part) for part in _PARTS)
    return ToneModel(article, subject, version)


def _scorer(arrays: Arrays, part: str) -> Scorer:
    terms, weights = arrays[f"{part}_terms"].tobytes().decode().split("\n"), arrays[f"{part}_weights"]
    if weights.shape != (len(terms), len(TONES)) or not np.isfinite(weights).all():
        raise ValueError("the parts do not fit together")
    return Scorer.of(terms, weights)


FILES = ModelFiles(
    Message("tone model"), "ringkas train --task tone", SHIPPED, 1 << 28, _to_arrays, _from_arrays
)
save_tone_model, check_destination = FILES.save, FILES.check_destination
