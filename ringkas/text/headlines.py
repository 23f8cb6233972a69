"""Where a linked headline ends, when a scraper ran it into the sentence after it."""

import re
from collections.abc import Sequence

from ringkas.text.sentences import opens_sentences

_REACH = 220
_LONGEST = 130
_USUAL = 80
_SHORTEST = 45
_FEWEST_WORDS = 3
_NEARBY = 1500

_BREAK = re.compile(
    r"\n|  (?= {0,40}[A-Z\"“])| \d\d?\. (?=[A-Z])"  # A line end, a gap, or the number of a list item.
    r"|(?i:baca juga|copyright)|B(?:aca|ACA) ?:|Pewarta ?:|Editor ?:|\[Gambas"
)
_WORD = re.compile(r"\S+")
_GLUE = re.compile(
    r"(?:(?<=[a-z]{2})|(?<=[\d!?)’']))(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])|(?<=\w)(?=“|\"[A-Z])"
)
_FULL_STOP = re.compile(r"(?<!\.\.)\.[\"”]? *$|(?:[a-z]{3}|\d{3}|\))\.[ \"“]*[A-Z(]")
# Title Case leaves these in lower case, as it does function words.
_SMALL_WORDS = frozenset(
    """
    di ke dari pada untuk bagi dengan tanpa oleh dan atau yang dalam atas hingga sampai tentang terhadap
    sebagai seperti karena agar jika saat usai demi lewat soal jelang ala versi via per vs x
    of the de van
    """.split()  # noqa: SIM905
)
# Titles of office, which start the longest runs of capitals that open a sentence.
_ROLES = frozenset(
    """
    Presiden Wapres Wakil Menteri Kepala Ketua Direktur Sekretaris Gubernur Bupati Wali Kapolres Kapolda Kasat
    Kabid Juru Anggota Pelatih Manajer Rektor Dosen Pengamat Head Executive CEO Badan Kementerian Komisi PT
    """.split()  # noqa: SIM905
)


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
    all_headline = len(stretch) < _REACH and not any(map(_is_prose, stretch.split()))
    return end if all_headline or (own_line and is_short) else start


def _headline_length(stretch: str, nearby: str) -> int | None:
    words = list(_WORD.finditer(stretch))
    prose = next((n for n, word in enumerate(words) if _is_prose(word[0])), None)
    if prose is None:
        return None
    if prose <= _FEWEST_WORDS:
        return _sentence_case_length(stretch, words[_FEWEST_WORDS:])
    return _title_case_length(stretch, words[_FEWEST_WORDS - 1 : prose], nearby)


def _title_case_length(stretch: str, words: Sequence[re.Match[str]], nearby: str) -> int | None:
    """The sentence starts in one of `words`, the last of which stands before the first word of prose."""
    for glue in _GLUE.finditer(stretch, words[0].start(), words[-1].end()):
        if stretch[glue.start() - 2 : glue.start() + 3] not in nearby:  # MotoGP is no seam.
            return glue.start()
    capitalised = [word for word in words[1:] if not word[0].islower()]
    for word in reversed(capitalised):
        if _opens(word[0]) and word[0].rstrip(",") not in ("Ini", "Itu"):
            return word.start()
    starts = [word.start() for word in capitalised]
    if not starts:
        return None
    # The subject is usually named again elsewhere in the article.
    named_again = next((at for at in starts if stretch[at : capitalised[-1].end()] in nearby), starts[-1])
    roles = [word.start() for word in capitalised if word[0] in _ROLES and word.start() >= _SHORTEST]
    return min(named_again, *roles, max((at for at in starts if at <= _USUAL), default=starts[0]))


def _sentence_case_length(stretch: str, words: Sequence[re.Match[str]]) -> int | None:
    for word in words:
        if word[0].endswith(".") or word.start() > _LONGEST:
            break
        if _opens(word[0]):
            return word.start()
        if word[0][0].islower() and (glue := _GLUE.search(stretch, *word.span())):
            return glue.start()
    return None


def _opens(word: str) -> bool:
    return word[0] in '"“' or opens_sentences(word.rstrip(","))


def _is_prose(word: str) -> bool:
    return word[0].islower() and word.islower() and word not in _SMALL_WORDS
