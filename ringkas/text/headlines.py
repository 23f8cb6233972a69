"""Where a linked headline ends, when a scraper ran it into the sentence after it."""

import re
from collections.abc import Sequence

from ringkas.text.seams import FEWEST_WORDS, is_prose, likeliest_seam
from ringkas.text.sentences import opens_sentences

_REACH = 220
_LONGEST = 130
_NEARBY = 1500

# Every branch starts with a plain character, so that the search can skip all others.
_BREAK = re.compile(
    r"\n|  (?= {0,40}[A-Z\"“])| \d\d?\. (?=[A-Z])"  # A line end, a gap, or the number of a list item.
    r"|B(?i:aca juga)|b(?i:aca juga)|C(?i:opyright)|c(?i:opyright)"
    r"|B(?:aca|ACA) ?:|Pewarta ?:|Editor ?:|\[Gambas"
)
_WORD = re.compile(r"\S+")
_GLUE = re.compile(
    r"(?:(?<=[a-z]{2})|(?<=[\d!?)’']))(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])|(?<=\w)(?=“|\"[A-Z])"
)
_FULL_STOP = re.compile(r"(?<!\.\.)\.[\"”]? *$|(?:[a-z]{3}|\d{3}|\))\.[ \"“]*[A-Z(]")


def headline_end(text: str, start: int, own_line: bool) -> int:
    """The end of the headline at `start`. Where that is unclear, it errs towards removing less."""
    marker_end = start
    while text[start : start + 1].isspace():
        start += 1
    found = _BREAK.search(text, start, start + _REACH)
    end = found.start() if found else min(len(text), start + _REACH)
    stretch = text[start:end]
    is_short = len(stretch) <= _LONGEST
    if is_short and not _FULL_STOP.search(stretch):
        return end
    if "\n" in text[marker_end:start]:  # The link itself was lost, and this is the next paragraph.
        return marker_end
    if length := _headline_length(stretch, text[max(start - _NEARBY, 0) : start] + text[end : end + _NEARBY]):
        return start + length
    all_headline = len(stretch) < _REACH and not any(map(is_prose, stretch.split()))
    return end if all_headline or (own_line and is_short) else start


def _headline_length(stretch: str, nearby: str) -> int | None:
    words = list(_WORD.finditer(stretch))
    prose = next((n for n, word in enumerate(words) if is_prose(word[0])), None)
    if prose is None:
        return None
    if prose <= FEWEST_WORDS:
        return _sentence_case_length(stretch, words[FEWEST_WORDS:])
    return _title_case_length(stretch, words[:prose], nearby)


def _title_case_length(stretch: str, words: Sequence[re.Match[str]], nearby: str) -> int | None:
    """The sentence starts in one of `words`, the last of which stands before the first word of prose."""
    for glue in _GLUE.finditer(stretch, words[FEWEST_WORDS - 1].start(), words[-1].end()):
        if stretch[glue.start() - 2 : glue.start() + 3] not in nearby:  # MotoGP is no seam.
            return glue.start()
    seam = likeliest_seam([word[0] for word in words], nearby)
    return None if seam is None else words[seam].start()


def _sentence_case_length(stretch: str, words: Sequence[re.Match[str]]) -> int | None:
    for word in words:
        if word[0].endswith(".") or word.start() > _LONGEST:
            break
        if word[0][0] in '"“' or opens_sentences(word[0].rstrip(",")):
            return word.start()
        if word[0][0].islower() and (glue := _GLUE.search(stretch, *word.span())):
            return glue.start()
    return None
