"""Indonesian and English: which one a visitor gets, and its labels, numbers and dates.

Templates are written in English. `labels/id.toml` has the Indonesian for each phrase.
`labels/terms.toml` names the codes that the store uses, in both. `labels/messages.toml` translates errors.
"""

import re
import tomllib
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

from starlette.requests import HTTPConnection

from interfaces.web.messages import Messages

_ACCEPTED = re.compile(r"\s*(id|en)(?:-[\w-]+)?\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?", re.IGNORECASE)
_SWAPPED = str.maketrans(",.", ".,")
_UNITS = (86_400, "days"), (3600, "hours"), (60, "minutes")


@dataclass(frozen=True)
class Language:
    code: str
    phrases: dict[str, str]
    terms: dict[str, str]
    months: list[str]
    messages: Messages

    def say(self, phrase: str, /, **values: object) -> str:
        return self.phrases.get(phrase, phrase).format(**values)

    def term(self, code: str) -> str:
        """A code with no label, such as a source's or a day's, stands as it is."""
        return self.terms.get(code, code)

    def counted(self, count: int, one: str, many: str) -> str:
        """Indonesian has no plural, so only `one` is translated."""
        return f"{self.number(count)} {self.phrases.get(one, one if count == 1 else many)}"

    def number(self, value: float | None, decimals: int = 0) -> str:
        if value is None:
            return "–"
        written = f"{value:z,.{decimals}f}"
        return written.translate(_SWAPPED) if self.code == "id" else written

    def percent(self, share: float | None, decimals: int = 0) -> str:
        return "–" if share is None else f"{self.number(100 * share, decimals)}%"

    def day(self, day: date) -> str:
        return f"{day.day} {self.months[day.month - 1]} {day.year}"

    def moment(self, moment: datetime) -> str:
        return f"{self.day(moment)}, {moment:%H{'.' if self.code == 'id' else ':'}%M %Z}"

    def duration(self, seconds: float) -> str:
        length, unit = next((one for one in _UNITS if seconds >= 2 * one[0]), (1, "seconds"))
        return f"{self.number(seconds // length)} {self.term(unit)}"


def _labels(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("labels") / f"{name}.toml").read_text(encoding="utf-8"))


def _load(code: str, column: int, phrases: dict[str, str], messages: Messages) -> Language:
    terms = {name: both[column] for name, both in _labels("terms").items()}
    months = terms.pop("months").split()
    return Language(code, phrases, terms, months, messages)


_ERRORS = _labels("messages")
LANGUAGES = {
    "en": _load("en", 0, {}, Messages({}, thousands=",")),
    "id": _load("id", 1, _labels("id"), Messages(_ERRORS["assembled"] | _ERRORS["written"], thousands=".")),
}


def language_of(request: HTTPConnection) -> Language:
    """The one just switched to, else the one switched to before, else the browser's."""
    stated = request.query_params.get("lang"), request.cookies.get("ringkas_lang")
    code = next((code for code in stated if code in LANGUAGES), None)
    return LANGUAGES[code or negotiate(request.headers.get("accept-language", ""))]


def negotiate(accept_language: str) -> str:
    """The browser's favourite of the two. With neither, Indonesian."""
    named = filter(None, map(_ACCEPTED.fullmatch, accept_language[:500].split(",")))
    weighted = [(float(found[2] or 1), found[1].lower()) for found in named]
    return max((one for one in weighted if one[0]), key=lambda one: one[0], default=(0, "id"))[1]
