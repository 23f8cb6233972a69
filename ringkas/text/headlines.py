"""Where a linked headline ends, when a scraper ran it into the sentence after it."""

import re

from ringkas.text.sentences import opens_sentences
from ringkas.text.stopwords import STOPWORDS

_LONGEST = 220
_FEWEST_WORDS = 3
_NEARBY = 1500

_BREAK = re.compile(r"\n|(?i:baca juga|baca ?:)|Pewarta ?:|Editor ?:|\[Gambas|  +(?=[A-Z\"“])")
_WORD = re.compile(r"\S+")
_GLUE = re.compile(
    r"(?:(?<=[a-z]{2})|(?<=[\d!?)’'])|(?<=[A-Z]{2})(?=[A-Z][a-z]))(?=[A-Z])|(?<=\w)(?=“|\"[A-Z])"
)
_SENTENCE_END = re.compile(r"(?<!\.\.)\.[\"”]? *$|[a-z]{4}\.[ \"“]*[A-Z]")
# Title Case leaves these in lower case, as it does function words.
_LOWER_IN_HEADLINES = STOPWORDS | {
    "vs",
    "lewat",
    "soal",
    "jelang",
    "ala",
    "versi",
    "of",
    "the",
    "de",
    "van",
    "x",
}


def headline_end(text: str, start: int, own_line: bool) -> int:
    """The end of the headline at `start`. Where that is unclear, it errs towards removing less."""
    while text[start : start + 1].isspace():
        start += 1
    found = _BREAK.search(text, start, start + _LONGEST)
    end = found.start() if found else min(len(text), start + _LONGEST)
    reaches_break = found is not None or end == len(text)
    stretch = text[start:end]
    if reaches_break and not _SENTENCE_END.search(stretch):
        return end
    if length := _headline_length(stretch, text[max(start - _NEARBY, 0) : start] + text[end : end + _NEARBY]):
        return start + length
    return end if reaches_break and own_line and len(stretch) < _LONGEST // 2 else start


def _headline_length(stretch: str, nearby: str) -> int | None:
    words = list(_WORD.finditer(stretch))
    prose = next((n for n, word in enumerate(words) if _is_prose(word[0])), None)
    if prose is None or prose <= _FEWEST_WORDS:
        return _sentence_case_length(stretch, words[_FEWEST_WORDS:])

    # In Title Case, the sentence starts somewhere before its first word in lower case.
    glued = [glue.start() for glue in _GLUE.finditer(stretch, words[1].end(), words[prose].start())]
    if glued := [at for at in glued if stretch[at - 2 : at + 3] not in nearby]:
        return glued[0]
    candidates = range(_FEWEST_WORDS, prose)
    for n in reversed(candidates):
        if words[n][0][0] in '"“' or (
            opens_sentences(words[n][0].rstrip(",")) and words[n][0] not in ("Ini", "Itu")
        ):
            return words[n].start()
    capitalised = [n for n in candidates if not words[n][0].islower()]
    if not capitalised:
        return None
    last = words[capitalised[-1]]
    starts = (words[n].start() for n in capitalised)
    return next((at for at in starts if stretch[at : last.end()] in nearby), last.start())


def _sentence_case_length(stretch: str, words: list[re.Match[str]]) -> int | None:
    for word in words:
        if word[0].endswith("."):
            break
        if word[0][0] in '"“' or opens_sentences(word[0].rstrip(",")):
            return word.start()
        if word[0][0].islower() and (glue := _GLUE.search(stretch, *word.span())):
            return glue.start()
    return None


def _is_prose(word: str) -> bool:
    return word[0].islower() and word.islower() and word.rstrip(",") not in _LOWER_IN_HEADLINES
