"""Topic models on disk: a `.npz` of plain arrays and a JSON header."""

import json
import math
from dataclasses import asdict, fields
from pathlib import Path

import numpy as np

from ringkas.messages import Message
from ringkas.model_files import Arrays, ModelFiles, NewerFormatError
from ringkas.text.term_index import TermIndex
from ringkas.topics.calibration import Calibration
from ringkas.topics.features import Features
from ringkas.topics.model import TopicModel
from ringkas.topics.options import METHODS, STEMMER_NAMES
from ringkas.topics.scorers import Linear, Neighbours, Scorer

KIND = "ringkas-topics"
FORMAT = 1
SHIPPED = Path(__file__).with_name("data") / "default.npz"


def _to_arrays(model: TopicModel) -> Arrays:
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
    arrays = {part.name: getattr(model.scorer, part.name) for part in fields(model.scorer)}
    if isinstance(model.scorer, Linear):
        arrays["weights"] = model.scorer.weights.astype(np.float16)
    return arrays | {"idf": model.idf, "header": np.frombuffer(json.dumps(header).encode(), np.uint8)}


def _from_arrays(arrays: Arrays, version: str) -> TopicModel:
    header = json.loads(arrays.pop("header").tobytes())
    if header["kind"] != KIND:
        raise ValueError("another kind of model")
    if header["format"] > FORMAT:
        raise NewerFormatError(header["format"], FORMAT)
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
        columns=TermIndex(header["terms"]),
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


FILES = ModelFiles(Message("topic model"), "ringkas train", SHIPPED, 1 << 30, _to_arrays, _from_arrays)
read_model, save_model, check_destination = FILES.read, FILES.save, FILES.check_destination
