"""Direct speech: which quotations are someone's words, and whose."""

import re
from typing import NamedTuple

from ringkas.quotes.cues import SPEECH_ACTS, STANCES, TAGS, VERBS
from ringkas.quotes.speakers import Speakers
from ringkas.text.quotations import find_quotations

_TAG = re.compile(r"[ ,.–—-]*(?:demikian |begitu )?([A-Za-z]+?)(nya)?\b,? ?")
_SPEECH_VERBS = VERBS | STANCES | SPEECH_ACTS
_LOWER_WORD = re.compile(r"\b[a-z]+\b")
_ENDS_CLAUSE = tuple(",.?!…")
_MIN_WORDS = 4  # Of a quotation with no cue. Shorter ones are titles and terms.
_MAX_SUBJECT = 60
# How far to look for a lead-in or a missing mark. It keeps the time linear in a text with no sentence ends.
_REACH = 600


class Speech(NamedTuple):
    """Words that someone said, by their offsets in the article's text."""

    start: int
    end: int
    speaker: int | None
    direct: bool
    attributed: bool = True  # False for a quotation that stands alone, whose speaker its neighbours decide.
    gap: tuple[int, int] | None = None  # The attribution, where it interrupts reported speech.


def quotation_spans(text: str) -> list[tuple[int, int]]:
    """What lies between each pair of marks. A forgotten mark is taken to be at the edge of the sentence."""
    spans: list[tuple[int, int]] = []
    unclosed = None  # The place in `spans` of the last quotation that lacks its closing mark.
    for opening, closing in find_quotations(text):
        if opening is not None:
            unclosed = len(spans) if closing is None else unclosed
            spans.append((opening + 1, _line_end(text, opening) if closing is None else closing))
        elif closing is not None:
            start = text.rfind("\n", max(closing - _REACH, 0), closing) + 1 or max(closing - _REACH, 0)
            if unclosed is not None and closing - spans[unclosed][0] < _REACH:
                spans[unclosed:] = [
                    (spans[unclosed][0], closing)
                ]  # The marks between were an inner quotation's.
            elif not spans or start > spans[-1][1]:
                spans.append((start, closing))
            unclosed = None
    return spans


def read_quotation(text: str, start: int, end: int, clause: int, speakers: Speakers) -> Speech | None:
    """The quotation as a statement, or None if it is a title or a term. Its lead-in starts at `clause`."""
    clause = max(clause, start - _REACH)
    ends_clause = text[start:end].rstrip().endswith(_ENDS_CLAUSE) or text.startswith(",", end + 1)
    lead_in = text[clause : max(start - 1, clause)].rstrip()
    is_whole = not lead_in or lead_in.endswith((",", ":", ".", "-"))
    if text[end] != "\n" and (ends_clause or is_whole) and (tag := _TAG.match(text, end + 1)):
        word = tag[1].lower()
        is_known = word in TAGS or word == "menurut"
        is_likely = is_whole and ends_clause and tag[1].islower()
        if tag[2] and (is_known or is_likely):
            return Speech(start, end, speakers.pronoun(), True)
        if is_known or (
            is_likely and speakers.is_named_at(tag.end()) and not word.startswith(("di", "me", "ke"))
        ):
            return Speech(start, end, speakers.after_cue(tag.end())[0], True)
        if is_whole and ends_clause and (verb := _find_verb(text, tag.start(1), tag.start(1) + _MAX_SUBJECT)):
            return Speech(start, end, speakers.before_verb(tag.start(1), verb)[0], True)
    if lead_in and is_whole:
        if verb := _find_verb(text, clause, start, last=True):
            return Speech(start, end, speakers.before_verb(clause, verb)[0], True)
        if (tag := _TAG.match(text, clause)) and (tag[1].lower() in TAGS or tag[1] == "Menurut"):
            speaker = speakers.pronoun() if tag[2] else speakers.after_cue(tag.end())[0]
            return Speech(start, end, speaker, True)
    stands_alone = not lead_in or lead_in.endswith((":", "."))
    ends_sentence = ends_clause or text.startswith(".", end + 1)
    if stands_alone and ends_sentence and text.count(" ", start, end) >= _MIN_WORDS - 1:
        return Speech(start, end, None, True, attributed=False)
    return None


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start, start + _REACH)
    return start + _REACH if end < 0 else end


def _find_verb(text: str, start: int, end: int, last: bool = False) -> int | None:
    end = min(end, _line_end(text, start))
    verbs = [word.start() for word in _LOWER_WORD.finditer(text, start, end) if word[0] in _SPEECH_VERBS]
    return verbs[-1 if last else 0] if verbs else None
