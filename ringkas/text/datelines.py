"""The dateline that opens an article, and whatever the portal put before it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ringkas.text.wordlists import wordlist

# A pull quote, caption, byline or headline before the dateline ends within this many characters.
_OPENING = 500

_SITE = r"[A-Za-z][\w-]{1,30}+(?:\.[A-Za-z]{2,20})?(?:\. ?|,| (?=CO\.ID))(?i:com|co|id|net|tv|news)\b"
_OUTLET = rf"(?:{_SITE}|(?:CNN|CNBC) Indonesia|Rimanews|VIVA(?:news)?|IDN Times|KOMPAS|RMOL)"
_AGENCY = r"\( ?(?:(?i:antara)[\w /]{0,24}|Pos Kota|Reuters|AFP|[\w-]{2,30}\.(?i:com|co|id|net|co\.id)) ?\)"
_PLACE = (
    r"(?:K[Aa][Bb]\. )?[A-Z][\w'’-]{0,24}(?:(?: ?, ?| )(?:[A-Z\d][\w'’/-]{0,24}|D\.C\.?|de|do|del)){0,6}?"
)
_DASH = r"\s{0,4}+,? ?[-–—―](?: ?[-–—]){0,3}+\s{0,4}+"

# These name the outlet. The hyphen of `Kompas.com, Anies-Sandi` is no dash.
_WITH_OUTLET = re.compile(
    rf"(?:{_PLACE}[ ,-]{{0,3}}{_AGENCY}"
    rf"|(?:{_PLACE} ?, ?)?{_OUTLET}(?:\s?[,| ]\s?{_PLACE}(?!(?:(?<=[a-z])|(?<=-[A-Z]))-\w))?){_DASH}"
)
_PLACE_ONLY = re.compile(
    r"((?:KAB\. )?[A-Z][A-Za-z]{1,24}+(?:,? [A-Z][A-Za-z]{1,24}+){0,3})"
    rf"(?:, \d\d? [A-Za-z]{{3,9}} \d{{4}})?({_DASH})(?=(\S{{1,30}}))"
)
_AROUND_PLACE = re.compile(rf"{_AGENCY}|{_OUTLET}|, \d\d? [A-Za-z]{{3,9}} \d{{4}}")
_DASHLESS = re.compile(r"(?:Liputan6\.com|[A-Z-]{4,24}\.COM?) ?, ?")
_DATELINE_DASH = re.compile(r"[-–—―](?<![a-z]-(?=[a-z]))(?<!\d-)(?<![-–—].)")
_START = re.compile(r"(?<![A-Z])[A-Z]")
_NEWS_OUTLET = re.compile(
    r"\( ?A(?:NTARA|ntara)|[A-Z]{4}\. ?(?i:com|co|id)\b|CN(?:N|BC) Indonesia"
    r"|(?:Kompas|Tribun\w{1,20}|Liputan6|Merdeka|Suara|Bisnis|jpnn|[Bb]erita\w{1,20})\.(?:com|id)\b"
)
_FULL_STOP = re.compile(r"(?<!\.)\.[\"”]?$")
_CAPTION = re.compile(r"^Ilustrasi|\b(?:ANTARA ?/|FOTO\b|Foto ?[:/]|[Dd]ok\.)|\((?:kiri|kanan|tengah)\)")
_MIN_WORDS = 5


def split_opening(text: str, following: Sequence[str] = ()) -> tuple[str, str]:
    """The dateline's place, and the text without the dateline or a pull quote, caption or byline before it.

    `following` is the rest of the article, if the text is only its start.
    """
    found = _find_dateline(text)
    if not found or text.count(".\n", 0, found[0]) > 2:  # That many sentences are the article itself.
        return "", text
    body = text[found[1] :]
    lines = map(str.strip, text[: found[0]].split("\n"))
    own = [
        line
        for line in lines
        if _is_sentence(line) and not _is_pull_quote(line, " ".join([body, *following]))
    ]
    place = _AROUND_PLACE.sub("", text[slice(*found)]).strip(" ,|-–—―\n")
    return place, "\n".join([*own, body])


def strip_dateline(text: str) -> str:
    """Take out a dateline near the start, and keep what stands before it."""
    found = _find_dateline(text)
    return f"{text[: found[0]]}\n{text[found[1] :]}" if found else text


def _is_sentence(line: str) -> bool:
    """Bylines and headings are mostly capitalised, or have no full stop."""
    if not _FULL_STOP.search(line) or _CAPTION.search(line):
        return False
    words = line.split()
    return len(words) >= _MIN_WORDS and 3 * sum(map(str.islower, words)) > len(words)


def _is_pull_quote(line: str, body: str) -> bool:
    """Whether the body repeats the line. A pull quote is often trimmed, so pairs of words are compared."""
    pairs = list(map(" ".join, pairwise(line.split())))
    return 2 * sum(map(body.__contains__, pairs)) >= len(pairs)


def _find_dateline(text: str) -> tuple[int, int] | None:
    for dash in _DATELINE_DASH.finditer(text, 0, _OPENING):
        line = text[: dash.start()].rstrip().rfind("\n") + 1
        found = _WITH_OUTLET.match(text, line)
        # Further down, `Toko.com - ` may be an item in a list of sites.
        if found and (not line or _NEWS_OUTLET.search(found[0])):
            return found.span()
        found = _PLACE_ONLY.match(text, line)
        if found and _is_dateline(found[1], found[2], found[3], first_line=not line):
            return found.span()
        if span := _glued_dateline(text, max(line, dash.start() - 80), dash.start()):
            return span
    if found := _DASHLESS.match(text):
        ends = range(found.end() + 24, found.end(), -1)
        if end := next((end for end in ends if _is_place(text[found.end() : end])), None):
            return None if text[end : end + 1].islower() else (0, end + text.startswith("-", end))
    return None


def _glued_dateline(text: str, start: int, dash: int) -> tuple[int, int] | None:
    """A dateline with this dash that follows other text on its line."""
    if not _NEWS_OUTLET.search(text, start, dash):
        return None
    for capital in _START.finditer(text, start, dash):
        found = _WITH_OUTLET.match(text, capital.start())
        outlet = found and _NEWS_OUTLET.search(found[0])
        if found and outlet and not text[found.end() : found.end() + 1].islower():
            # In `dikutip dari Kompas.com - Harga naik` the outlet is part of a sentence.
            opens_sentence = text[: found.start()].rstrip().endswith(".")
            if opens_sentence or outlet[0][0] == "(" or outlet[0][:4].isupper():
                return found.span()
    return None


def _is_place(name: str) -> bool:
    return name.partition(",")[0].lower().removeprefix("kabupaten ") in wordlist("places")


def _is_dateline(place: str, dash: str, word: str, first_line: bool) -> bool:
    """Tell `Jakarta - Polisi` from `Jakarta - Bandung`, `Anies - Sandi` and `PSSI - FIFA`."""
    if dash.startswith("\n"):  # Detik prints the dash on a line of its own, unlike a list.
        return dash.endswith("\n") and (first_line or _is_place(place))
    if not first_line or (_is_place(word) and place.isupper() == word.isupper()):
        return False
    if _is_place(place):
        return place.isupper() or (len(dash) > 1 and not word[0].islower())
    return place.isupper() and len(place) > 3 and len(dash) > 1 and not word.isupper() and not word.islower()
