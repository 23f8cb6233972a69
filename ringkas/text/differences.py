"""What changed between two versions of a text, word by word."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

_MAX_COMPARED = 2000  # words or paragraphs: comparing takes quadratic time
_MIN_SIMILARITY = 0.5  # below this a passage was rewritten, and marking its words would only confuse


@dataclass(frozen=True, slots=True)
class Edit:
    kind: Literal["kept", "removed", "added"]
    text: str


def changed_passages(old: str, new: str) -> tuple[tuple[Edit, ...], ...]:
    """The edits of each run of paragraphs that differs."""
    before, after = old.split("\n\n"), new.split("\n\n")
    if max(len(before), len(after)) > _MAX_COMPARED:
        before, after = [old], [new]
    return tuple(
        _edits("\n\n".join(before[i:j]), "\n\n".join(after[k:m]))
        for operation, i, j, k, m in SequenceMatcher(None, before, after).get_opcodes()
        if operation != "equal"
    )


def _edits(old: str, new: str) -> tuple[Edit, ...]:
    before, after = re.findall(r"\S+\s*", old), re.findall(r"\S+\s*", new)
    edits = [Edit("removed", old), Edit("added", new)]
    if max(len(before), len(after)) <= _MAX_COMPARED:
        matcher = SequenceMatcher(None, [word.strip() for word in before], [word.strip() for word in after])
        if matcher.ratio() >= _MIN_SIMILARITY:
            edits = []
            for operation, i, j, k, m in matcher.get_opcodes():
                if operation != "equal":
                    edits.append(Edit("removed", "".join(before[i:j])))
                edits.append(Edit("kept" if operation == "equal" else "added", "".join(after[k:m])))
    return tuple(edit for edit in edits if edit.text)
