"""Lines of an article that are no sentence for a summary: headings, captions, teasers and list items."""

import re

from ringkas.text.document import Sentence

_LIST_ITEM = re.compile(r"[-–—•*·▪●✓>#]|\(? ?(?:\d{1,2}|[a-z]) ?[.)] ")
_CAPTION = re.compile(r"\( ?(?:ke\w+ (?:dari )?)?(?:kiri|kanan|tengah) ?\)")
_TEASER_OPENINGS = frozenset({"berikut", "inilah", "yuk", "cek", "baca", "klik", "saksikan", "ilustrasi"})
_TEASER_WORDS = frozenset({"berikut", "simak", "selengkapnya", "bawah", "artikel", "dia"})
_TEASER = re.compile(
    r"(?i), berikut\b|\b(?:berikut ini|berikut ?\.|di bawah ini|artikel ini|simak|selengkapnya)|^ini dia"
)
_CLOSERS = " \"”'’)]"
# A longer line without a full stop has only lost it.
_LONGEST_HEADING = 20


def fault(sentence: Sentence) -> str | None:
    """What this is, if it is not a sentence to pick. Part of a quotation is judged by its context instead."""
    text, tokens = sentence.text, sentence.tokens
    if sentence.partial_quote:
        return None
    mark = text.rstrip(_CLOSERS)[-1:]
    if mark == "?":
        return "a question"
    if mark in ";," or _LIST_ITEM.match(text):
        return "a list item"
    if (
        mark == ":"
        or tokens[0] in _TEASER_OPENINGS
        or (not _TEASER_WORDS.isdisjoint(tokens) and _TEASER.search(text))
    ):
        return "a teaser"
    if _CAPTION.search(text):
        return "a caption"
    if len(tokens) < 3 or (mark not in ".!…" and len(tokens) <= _LONGEST_HEADING):
        return "a heading or fragment"
    return None
