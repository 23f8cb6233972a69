"""The tagger's network and its file."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ringkas.entities.words import CAPITALISED, CONNECTOR, PUNCTUATION, ROLE, SHAPE, WORD, Reader, Words
from ringkas.errors import RingkasError

Matrix = NDArray[np.float32]
Indices = NDArray[np.intp]

SHIPPED = Path(__file__).parent / "data" / "tagger.npz"
FORMAT = 2
# Tags: 0 is outside any name, 1-3 begin a name of each kind, and 4-6 continue one.
TAGS = 7
_NEIGHBOURS = np.array([0, -2, -1, 1, 2, 0, 0])
WINDOW = len(_NEIGHBOURS)


def windows(words: Words) -> Indices:
    """For each word that could be part of a name, the positions of the words that decide its tag.

    They are the word, its neighbours, the first word of its capitalised run and the word before that run.
    """
    roles = words[:, ROLE]
    possible = roles == CAPITALISED
    possible[1:] |= (roles[1:] == CONNECTOR) & possible[:-1]
    positions = possible.nonzero()[0]
    around: Indices = positions[:, None] + _NEIGHBOURS
    around[:, -2] = np.maximum.accumulate(positions * ~possible[positions - 1])
    around[:, -1] = around[:, -2] - 1
    return around


@dataclass(frozen=True)
class TaggerModel:
    """A word is the sum of its features' rows in `table`; one hidden layer reads a window of words."""

    reader: Reader
    table: Matrix
    hidden: Matrix
    hidden_bias: Matrix
    output: Matrix
    version: str = "unsaved"

    def predict(self, words: Words, around: Indices) -> Matrix:
        """The probability of each tag, a column for each window."""
        vectors = self.table.take(words[:, WORD], 0)
        vectors += self.table.take(words[:, SHAPE], 0)
        vectors += self.table.take(words[:, PUNCTUATION], 0)
        layer = vectors.take(around, 0).reshape(-1, len(self.hidden)) @ self.hidden
        layer += self.hidden_bias
        scores: Matrix = self.output.T @ np.maximum(layer, 0, out=layer).T
        scores -= np.maximum.reduce(scores)
        np.exp(scores, out=scores)
        scores /= np.add.reduce(scores)
        return scores

    def save(self, path: Path) -> None:
        """A word's row is rounded to 15 levels, which makes the file small and costs no accuracy."""
        step = np.abs(self.table).max(1, keepdims=True) / 7 + 1e-6
        step[: len(self.reader.features)] /= 16
        np.savez_compressed(
            path,
            allow_pickle=False,
            format=FORMAT,
            features=np.frombuffer("\t".join(self.reader.features).encode(), np.uint8),
            vocabulary=np.frombuffer("\t".join(self.reader.known).encode(), np.uint8),
            table=np.round(self.table / step).astype(np.int8),
            step=step.astype(np.float16),
            hidden=self.hidden,
            hidden_bias=self.hidden_bias,
            output=self.output,
        )


@cache
def load_model(path: Path = SHIPPED) -> TaggerModel:
    content = path.read_bytes()
    with np.load(BytesIO(content)) as file:
        if file["format"] != FORMAT:
            raise RingkasError(f"{path} has format {file['format']}, not {FORMAT}; reinstall Ringkas")
        return TaggerModel(
            Reader(*(file[part].tobytes().decode().split("\t") for part in ("features", "vocabulary"))),
            file["table"] * file["step"].astype(np.float32),
            file["hidden"],
            file["hidden_bias"],
            file["output"],
            f"{crc32(content):08x}",
        )
