"""Tone models on disk: a `.npz` of plain arrays. Loading one runs no code."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.npyio import NpzFile

from ringkas.atomic import replacing
from ringkas.errors import InputError
from ringkas.tone.labels import TONES
from ringkas.tone.model import Scorer, ToneModel

SHIPPED = Path(__file__).with_name("data") / "default.npz"
FORMAT = 1
MAX_BYTES = 1 << 28
_PARTS = ("article", "subject")


def load_tone_model(model: ToneModel | str | Path | None = None) -> ToneModel:
    """The model in a file, or the shipped one. It is read again only when the file has changed."""
    if isinstance(model, ToneModel):
        return model
    if model is None:
        return _read(SHIPPED)
    path = Path(model).expanduser()
    try:
        status = path.stat()
        return _read(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    except OSError as error:
        raise InputError(f"{path}: the tone model cannot be read ({error.strerror or error}).") from error


def check_destination(path: Path) -> None:
    """Refuse, before the training, to overwrite anything but a tone model."""
    if path.exists() and (not path.is_file() or path.stat().st_size):
        try:
            load_tone_model(path)
        except InputError:
            raise InputError(f"{path} exists and is not a tone model. Choose another name.") from None


def save_tone_model(model: ToneModel, path: Path) -> None:
    """Write the model. A worker that reads `path` meanwhile gets the old file or the new, never a part."""
    arrays: dict[str, Any] = {"tone_format": np.array(FORMAT)}
    for part in _PARTS:
        scorer: Scorer = getattr(model, part)
        arrays[f"{part}_terms"] = np.frombuffer("\n".join(scorer.rows).encode(), np.uint8)
        arrays[f"{part}_weights"] = scorer.weights[:-1].astype(np.float16)
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


@lru_cache(maxsize=4)
def _read(path: Path, stamp: tuple[int, ...] = ()) -> ToneModel:
    """A model's version is a digest of its file."""
    with path.open("rb") as file:
        version = hashlib.file_digest(file, "sha256").hexdigest()[:12]
        try:
            with NpzFile(file, allow_pickle=False) as arrays:
                _check_header(arrays, path)
                article, subject = (_scorer(arrays, part) for part in _PARTS)
        except InputError:
            raise
        except Exception as error:  # zipfile, zlib and NumPy each have several errors for a broken file
            raise InputError(
                f"{path} is damaged, or is not a Ringkas tone model. `ringkas train --task tone` makes one."
            ) from error
    return ToneModel(article, subject, version)


def _check_header(arrays: NpzFile, path: Path) -> None:
    if arrays.zip and sum(member.file_size for member in arrays.zip.infolist()) > MAX_BYTES:
        raise InputError(f"{path} unpacks to more than {MAX_BYTES >> 20} MB, the limit for a tone model.")
    if (found := int(arrays["tone_format"])) > FORMAT:
        raise InputError(
            f"{path} has model format {found}, and this Ringkas reads format {FORMAT}. "
            "Upgrade Ringkas, or train the model again."
        )


def _scorer(arrays: NpzFile, part: str) -> Scorer:
    terms, weights = arrays[f"{part}_terms"].tobytes().decode().split("\n"), arrays[f"{part}_weights"]
    if weights.shape != (len(terms), len(TONES)) or not np.isfinite(weights).all():
        raise ValueError("the parts do not fit together")
    return Scorer.of(terms, weights)
