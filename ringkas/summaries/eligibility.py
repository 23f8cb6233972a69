"""Detects what cannot be a summary sentence: headings, captions, teasers and list items."""

import re
from collections.abc import Sequence

from ringkas.text.document import Sentence

_LIST_ITEM = re.compile(r"[-–—•*·▪●✓>#]|\(? ?(?:\d{1,2}|[a-z]|[IVX]{1,4}) ?[.)] ")
_CAPTION = re.compile(r"\( ?(?:ke\w+ (?:dari )?)?(?:kiri|kanan|tengah) ?\)")
_LOWER_CASE_WORD = re.compile(r"(?:^| )[a-z]")
_TEASER_OPENINGS = frozenset({"berikut", "inilah", "yuk", "simak", "baca", "klik", "saksikan", "ilustrasi"})
# The pattern is slow, so it runs only on sentences with one of its words.
_TEASER_WORDS = frozenset({"berikut", "inilah", "simak", "selengkapnya", "bawah", "artikel"})
_TEASER = re.compile(
    r"(?i), (?:berikut|inilah)\b|\b(?:berikut ini|berikut ?\.|di bawah ini|artikel ini|simak|selengkapnya)"
)
_QUOTE_MARKS = " \"”'’"
# In words, of lines without a full stop.
_LONGEST_HEADING, _LONGEST_FRAGMENT = 12, 20
# What a stray line break cuts off a sentence is most often a linked name.
_LONGEST_NAME = 5


def rejection_reason(sentences: Sequence[Sentence], index: int) -> str | None:
    """Why the sentence cannot be picked, or None if it can."""
    text, tokens = sentences[index].text, sentences[index].tokens
    if sentences[index].partial_quote:
        return None if _quotation_goes_on(sentences, index) else "half a quotation"
    mark = text.rstrip(_QUOTE_MARKS)[-1:]
    if mark == "?":
        return "a question"
    if mark in ";," or _LIST_ITEM.match(text):
        return "a list item"
    # As an article's first sentence, `Berikut jadwal ...` says what the article is.
    if mark == ":" or (index and _is_teaser(text, tokens)):
        return "a teaser"
    if _CAPTION.search(text) or not (_LOWER_CASE_WORD.search(text) or text.isupper()):
        return "a caption or heading"
    if len(tokens) < 3 or (mark not in ".!…" and not _lacks_only_full_stop(sentences, index)):
        return "a heading or fragment"
    return None


def _lacks_only_full_stop(sentences: Sequence[Sentence], index: int) -> bool:
    """Whether it is too long for a heading, and either very long or followed by a fresh sentence."""
    length = len(sentences[index].tokens)
    followed = any(
        following.text.lstrip('"“ ')[:1].isupper() and len(following.tokens) > _LONGEST_NAME
        for following in sentences[index + 1 : index + 2]
    )
    return length > (_LONGEST_HEADING if followed else _LONGEST_FRAGMENT)


def _is_teaser(text: str, tokens: Sequence[str]) -> bool:
    return tokens[0] in _TEASER_OPENINGS or (
        not _TEASER_WORDS.isdisjoint(tokens) and bool(_TEASER.search(text))
    )


def _quotation_goes_on(sentences: Sequence[Sentence], index: int) -> bool:
    """Whether its neighbours hold the rest. They do not where the writer forgot a quotation mark."""
    sentence = sentences[index]
    if sentence.starts_in_quote and not (index and sentences[index - 1].ends_in_quote):
        return False
    return not sentence.ends_in_quote or (index + 1 < len(sentences) and sentences[index + 1].starts_in_quote)
