"""The dateline that opens an article, and whatever the portal put before it."""

import re

from ringkas.text.wordlists import wordlist

# A pull quote, caption, byline or headline before the dateline is no longer than this.
_LONGEST_PREAMBLE = 500

_SITE = r"[A-Za-z][\w-]{1,30}(?:\.[A-Za-z]{2,20})?\.(?i:com|co|id|net|tv|news)\b"
_NAMED = r"(?:CNN|CNBC) Indonesia|Rimanews|VIVA(?:news)?|IDN Times|KOMPAS|RMOL"
_AGENCY = rf"\( ?(?:(?i:antara)[\w /]{{0,24}}|Pos Kota|Reuters|AFP|{_SITE}) ?\)"
_PLACE = r"[A-Z][\w.'’/-]{0,24}(?:(?: ?, ?| )(?:[A-Z\d][\w.'’/-]{0,24}|de|do|del)){0,6}?"
_DASH = r"\s*[-–—―]+(?: ?[-–—]+)*\s*"
_OUTLET = rf"(?:{_SITE}|{_NAMED})"

# These name the outlet, so they cannot be the start of a sentence.
_SIGNED = re.compile(
    rf"(?:{_PLACE}[ ,]*{_AGENCY}|(?:{_PLACE} ?, ?)?{_OUTLET}(?:(?:\s?,\s?| ){_PLACE})?){_DASH}"
)
_AFTER_PREAMBLE = re.compile(
    rf"\((?<!\.\()(?=\s?(?:ANTARA|Antara)(?: [A-Za-z]+){{0,2}} ?\))[^)]*\){_DASH}"
    rf"|\.(?<=[A-Z\d]{{4}}\.)(?i:com|co\.id|co|id)\b(?: ?, ?{_PLACE})?{_DASH}"
)
_PLACE_ONLY = re.compile(rf"([A-Z][A-Za-z]+(?:,? [A-Z][A-Za-z]+){{0,3}})({_DASH})(?=(\S+))")
_DASHLESS = re.compile(r"Liputan6\.com ?, ?")


def strip_dateline(text: str) -> str:
    """The text from its first sentence on."""
    if end := _dateline_end(text):
        return text[end:]
    return text[_preamble_end(text) :]


def signed_dateline_end(text: str, start: int) -> int | None:
    """Where the dateline at `start` ends, if there is one that names its outlet."""
    found = _SIGNED.match(text, start)
    return found.end() if found else None


def _dateline_end(text: str) -> int | None:
    if end := signed_dateline_end(text, 0):
        return end
    if found := _PLACE_ONLY.match(text):
        return found.end() if _is_dateline(*found.groups()) else None
    if found := _DASHLESS.match(text):
        start = found.end()
        ends = range(start + 24, start, -1)
        return next((end for end in ends if _is_place(text[start:end])), start)
    return None


def _is_place(name: str) -> bool:
    return name.partition(",")[0].lower().removeprefix("kabupaten ") in wordlist("places")


def _is_dateline(place: str, dash: str, word: str) -> bool:
    """Tell `Jakarta - Polisi` from `Jakarta - Bandung`, `Anies - Sandi` and `PSSI - FIFA`."""
    if "\n" in dash:
        return dash.count("\n") > 1 and dash[-1] == "\n"
    if word[0].islower() and word.islower():
        return False
    if _is_place(place):
        return (len(dash) > 1 or place.isupper()) and not (
            _is_place(word) and place.isupper() == word.isupper()
        )
    return place.isupper() and len(place) > 4 and len(dash) > 1 and not word.isupper()


def _preamble_end(text: str) -> int:
    ends = []
    if found := _AFTER_PREAMBLE.search(text, 0, _LONGEST_PREAMBLE):
        ends.append(found.end())
    line = 0
    while line := text.find("\n", line, _LONGEST_PREAMBLE) + 1:
        if end := signed_dateline_end(text, line):
            ends.append(end)
            break
    return min(ends, default=0)
