"""Where a linked headline ends, when a scraper ran it into the sentence after it."""

import re
from collections.abc import Sequence

from ringkas.text.headline_boundary import MIN_WORDS, is_prose, likeliest_boundary
from ringkas.text.sentences import opens_sentences

_SEARCH_LENGTH = 220
_MAX_LENGTH = 130
_CONTEXT_LENGTH = 1500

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
    found = _BREAK.search(text, start, start + _SEARCH_LENGTH)
    end = found.start() if found else min(len(text), start + _SEARCH_LENGTH)
    candidate = text[start:end]
    is_short = len(candidate) <= _MAX_LENGTH
    if is_short and not _FULL_STOP.search(candidate):
        return end
    if "\n" in text[marker_end:start]:  # The link itself was lost, and this is the next paragraph.
        return marker_end
    if length := _headline_length(
        candidate, text[max(start - _CONTEXT_LENGTH, 0) : start] + text[end : end + _CONTEXT_LENGTH]
    ):
        return start + length
    all_headline = len(candidate) < _SEARCH_LENGTH and not any(map(is_prose, candidate.split()))
    return end if all_headline or (own_line and is_short) else start


def _headline_length(candidate: str, nearby: str) -> int | None:
    words = list(_WORD.finditer(candidate))
    prose = next((n for n, word in enumerate(words) if is_prose(word[0])), None)
    if prose is None:
        return None
    if prose <= MIN_WORDS:
        return _sentence_case_length(candidate, words[MIN_WORDS:])
    return _title_case_length(candidate, words[:prose], nearby)


def _title_case_length(candidate: str, words: Sequence[re.Match[str]], nearby: str) -> int | None:
    """The sentence starts in one of `words`, the last of which stands before the first word of prose."""
    for glue in _GLUE.finditer(candidate, words[MIN_WORDS - 1].start(), words[-1].end()):
        if candidate[glue.start() - 2 : glue.start() + 3] not in nearby:  # MotoGP is no boundary.
            return glue.start()
    boundary = likeliest_boundary([word[0] for word in words], nearby)
    return None if boundary is None else words[boundary].start()


def _sentence_case_length(candidate: str, words: Sequence[re.Match[str]]) -> int | None:
    for word in words:
        if word[0].endswith(".") or word.start() > _MAX_LENGTH:
            break
        if word[0][0] in '"“' or opens_sentences(word[0].rstrip(",")):
            return word.start()
        if word[0][0].islower() and (glue := _GLUE.search(candidate, *word.span())):
            return glue.start()
    return None
