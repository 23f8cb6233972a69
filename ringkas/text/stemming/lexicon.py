"""The root dictionary."""

from functools import cache
from pathlib import Path

ROOTS_FILE = Path(__file__).with_name("data") / "roots.tsv"


@cache
def roots() -> dict[str, str]:
    """Each root, with the derivations that it is known to take, as in `me-kan pe-an`."""
    fields = iter(ROOTS_FILE.read_text(encoding="utf-8").replace("\n", "\t").split("\t"))
    return dict(zip(fields, fields, strict=False))


def is_root(word: str) -> bool:
    """Whether the dictionary lists the word, in any case."""
    return word.lower() in roots()
