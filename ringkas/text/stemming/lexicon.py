"""The root dictionary, which `python -m training.roots` builds."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).with_name("data")


@cache
def roots() -> dict[str, str]:
    """Each root and its entry, as in `7 me- me-kan pe-an`.

    The digit says how often the news uses the root's derivatives; the rest are the affixes that it is known
    to take. Entries stay unparsed, because parsing them all would take longer than most commands do.
    """
    fields = iter((DATA / "roots.tsv").read_text(encoding="utf-8").replace("\n", "\t").split("\t"))
    return dict(zip(fields, fields, strict=False))


@cache
def names() -> frozenset[str]:
    """Names that look derived, such as Bekasi and Maluku, in lower case."""
    return frozenset((DATA / "names.txt").read_text(encoding="utf-8").split())


def is_root(word: str) -> bool:
    """Whether the dictionary lists the word, in any case."""
    return word.lower() in roots()
