"""Placing a report in a story, among the few earlier reports that share a key with it."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from ringkas.stories.signatures import Signature, cosine


@dataclass(slots=True)
class Member:
    id: int
    story_id: int
    wording_id: int
    dated_at: datetime
    signature: Signature
    outline: None = None


def keys_of(member: Member, days: Iterable[int] = (0,)) -> list[int]:
    day = member.dated_at.toordinal()
    hashes = [zlib.crc32(term.encode()) for term in list(member.signature.terms)[:8]]
    return [(day + offset) << 32 | code for offset in days for code in hashes]


def place(member: Member, candidates: Iterable[Member]) -> None:
    scores = [(cosine(member.signature.terms, other.signature.terms), other.story_id) for other in candidates]
    score, story_id = max(scores, default=(0, 0))
    if score > 0.5:
        member.story_id = story_id
