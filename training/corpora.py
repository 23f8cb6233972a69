"""The real articles and gold data that training, tests and benchmarks read."""

import gzip
import json
import os
from pathlib import Path
from typing import Any


def folder() -> Path:
    """The folder that holds `data/` and `captures/`."""
    return Path(os.environ.get("RINGKAS_TEST_DATA") or Path(__file__).resolve().parents[2] / "shared")


def rows(name: str) -> list[dict[str, Any]]:
    """The rows of `data/NAME.jsonl.gz`."""
    with gzip.open(folder() / "data" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
