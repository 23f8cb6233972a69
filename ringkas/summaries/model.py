"""The trained model's file, and its predictions."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from zlib import crc32

import numpy as np

from ringkas.errors import RingkasError
from ringkas.summaries.mmr import Vector
from ringkas.summaries.network import Weights, forward

SHIPPED = Path(__file__).parent / "data" / "learned.npz"
FORMAT = 1


@dataclass(frozen=True)
class Model:
    """The stacked weights of a few networks, with `low` and `high`: each feature's range in training."""

    weights: Weights
    version: str = "unsaved"

    def predict(self, features: Vector, lengths: Vector) -> Vector:
        """The share of each sentence's words that a person's summary would hold."""
        # Sentence 900, or a text in capitals, is treated as the most extreme case seen, not extrapolated.
        clipped = features.astype(np.float32).clip(self.weights["low"], self.weights["high"])
        outputs = forward(self.weights, clipped, lengths.astype(np.float32)).output
        mean: Vector = outputs[..., 0].mean(0, np.float64)
        return mean

    def save(self, path: Path) -> None:
        arrays = {name: values.astype(np.float32) for name, values in self.weights.items()}
        np.savez(path, allow_pickle=False, format=FORMAT, **arrays)


@cache
def load_model(path: Path = SHIPPED) -> Model:
    content = path.read_bytes()
    with np.load(BytesIO(content)) as file:
        if file["format"] != FORMAT:
            raise RingkasError(f"{path} has format {file['format']}, not {FORMAT}; reinstall Ringkas")
        weights = {name: file[name] for name in file.files if name != "format"}
    return Model(weights, f"{crc32(content):08x}")
