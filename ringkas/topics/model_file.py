"""Topic models on disk: a `.npz` of plain arrays and a JSON header. Loading one runs no code."""

import hashlib
import json
import math
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from ringkas.atomic import replacing
from ringkas.errors import InputError
from ringkas.topics.calibration import Calibration
from ringkas.topics.features import Features
from ringkas.topics.model import TopicModel
from ringkas.topics.options import METHODS, STEMMER_NAMES
from ringkas.topics.scorers import Linear, Neighbours, Scorer

KIND = "ringkas-topics"
FORMAT = 1
MAX_BYTES = 1 << 30

Arrays = dict[str, NDArray[Any]]


def check_destination(path: Path) -> None:
    """Refuse, before the training, a place that cannot take a model or holds something else."""
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist.")
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file, such as {path / 'topics.npz'}.")
    if path.exists() and (not path.is_file() or path.stat().st_size) and not _holds_model(path):
        raise InputError(f"{path} exists and is not a topic model. Delete it, or choose another name.")


def _holds_model(path: Path) -> bool:
    try:
        return path.is_file() and read_model(path) is not None
    except InputError:
        return False


def save_model(model: TopicModel, path: Path) -> None:
    """Write the model. A worker that reads `path` meanwhile gets the whole old file or the new one."""
    header = {
        "kind": KIND,
        "format": FORMAT,
        "method": model.method,
        "topics": model.topics,
        "features": asdict(model.features),
        "calibration": asdict(model.calibration),
        "indonesian": model.indonesian,
        "terms": list(model.columns),
    }
    arrays: dict[str, Any] = {part.name: getattr(model.scorer, part.name) for part in fields(model.scorer)}
    if isinstance(model.scorer, Linear):
        arrays["weights"] = model.scorer.weights.astype(np.float16)
    arrays |= {"idf": model.idf, "header": np.frombuffer(json.dumps(header).encode(), np.uint8)}
    try:
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)
    except OSError as error:
        raise InputError(f"{path}: the model cannot be written ({error.strerror or error}).") from error


def read_model(path: Path) -> TopicModel:
    """The model in a file. Its version is a digest of the file."""
    try:
        with path.open("rb") as file:
            arrays = _unpack(file, path)
            file.seek(0)
            version = hashlib.file_digest(file, "sha256").hexdigest()[:12]
        return _build(arrays, version, path)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: the topic model cannot be read ({error.strerror or error}).") from error
    except Exception as error:  # zipfile, zlib, NumPy and json each have several errors for a broken file
        raise InputError(
            f"{path} is damaged, or is not a Ringkas topic model. `ringkas train` makes one."
        ) from error


def _unpack(file: BinaryIO, path: Path) -> Arrays:
    with ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise InputError(
                f"{path} unpacks to more than {MAX_BYTES >> 20} MB, the limit for a topic model."
            )
    with NpzFile(file, allow_pickle=False) as arrays:
        return dict(arrays)


def _build(arrays: Arrays, version: str, path: Path) -> TopicModel:
    header = json.loads(arrays.pop("header").tobytes())
    if header["kind"] != KIND:
        raise ValueError("another kind of model")
    if header["format"] > FORMAT:
        raise InputError(
            f"{path} has model format {header['format']}, and this Ringkas reads format {FORMAT}. "
            "Upgrade Ringkas, or train the model again."
        )
    idf = arrays.pop("idf")
    scorer: Scorer
    if header["method"] == "knn":
        scorer = Neighbours(label_count=int(arrays.pop("label_count")), k=int(arrays.pop("k")), **arrays)
    else:
        scorer = Linear(arrays["weights"].astype(np.float32), arrays["bias"])
    model = TopicModel(
        method=header["method"],
        topics=tuple(header["topics"]),
        features=Features(**header["features"]),
        columns={term: column for column, term in enumerate(header["terms"])},
        idf=idf,
        scorer=scorer,
        calibration=Calibration(**header["calibration"]),
        indonesian=header["indonesian"],
        version=version,
    )
    if not (_is_consistent(model) and all(np.isfinite(array).all() for array in (idf, *arrays.values()))):
        raise ValueError("the parts do not fit together")
    return model


def _is_consistent(model: TopicModel) -> bool:
    terms, topics = len(model.columns), len(model.topics)
    return (
        model.method in METHODS
        and model.features.stemmer in STEMMER_NAMES
        and all(isinstance(topic, str) for topic in model.topics)
        and len(set(model.topics)) == topics > 1
        and model.idf.shape == (terms,)
        and (model.scorer.fits(terms, topics) or model.scorer.fits(terms, topics + 1))
        and all(0 < number < math.inf for number in asdict(model.calibration).values())
    )
