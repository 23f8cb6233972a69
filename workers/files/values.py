"""A cell as the value that a field needs, however a person or a program wrote it."""

import ast
import json
import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Literal
from urllib.parse import urlsplit

from ringkas.errors import InputError
from ringkas.text.dates import parse_time
from workers.files.limits import storable

# What scrapers, data frames and spreadsheets put where there is no value.
_NOTHING = {"", "-", "–", "—", "--", "[]", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "\\n"}
_NOTHING |= {"tidak ada", "tidak ditemukan"}
_NUMBER = re.compile(r"[0-9]{5,13}(?:[.,][0-9]+)?")
# Portals show today's articles with no date, and on which day they were copied is not known.
_UNDATED = re.compile(r"\d+ (?:detik|menit|jam|hari) (?:yang )?lalu|\d\d:\d\d WI(?:B|TA?)", re.IGNORECASE)
_NUMERIC_DATE = re.compile(r"\D*(\d\d?)[./-](\d\d?)[./-]\d")
_SPREADSHEET_DAYS = (30_000, 60_000)  # 1982 to 2064
_UNIX_SECONDS = (5e8, 4e9)  # 1985 to 2096
_PROSE_WORDS = 25
_LONGEST_LITERAL = 100_000  # Python's parser takes up to 500 bytes for each character
_MARKUP = re.compile(r"</(?:p|div)>|<br ?/?>", re.IGNORECASE)


def as_text(cell: object, separator: str = ", ") -> str | None:
    """The cell with plain spaces and line breaks and none around it, or None if it says nothing."""
    if cell is None:
        return None
    if isinstance(cell, list):
        return separator.join(filter(None, map(as_text, cell))) or None
    if isinstance(cell, dict):
        # As news APIs and WordPress wrap a source, an author or a text.
        return as_text(cell.get("name") or cell.get("rendered"))
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()
    if len(text) < 20 and text.lower() in _NOTHING:
        return None
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.replace("\xa0", " "))


def without_markup(text: str) -> str:
    """A text that was copied with its HTML, as publishing systems and feed readers export it."""
    if "<" not in text or not _MARKUP.search(text):
        return text
    from selectolax.lexbor import LexborHTMLParser

    from scraper.extraction.paragraphs import paragraphs_of

    body = LexborHTMLParser(text).body
    return "\n\n".join(paragraphs_of(body)) if body else text


def as_line(cell: object) -> str | None:
    text = as_text(cell)
    return text and " ".join(text.split())


def as_list(cell: object) -> list[object] | None:
    """A list, or one written into a cell as JSON or by Python."""
    if isinstance(cell, str) and (text := cell.strip()).startswith("[") and text.endswith("]"):
        for parse in (json.loads, ast.literal_eval) if len(text) <= _LONGEST_LITERAL else (json.loads,):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                cell = storable(parse(text))
                break
    return cell if isinstance(cell, list) else None


def as_link(cell: object) -> str | None:
    """The cell if it is a web link. Others, such as javascript:, are not safe to show."""
    with suppress(ValueError):
        if (link := as_text(cell)) and link.isprintable():
            parts = urlsplit(link)
            return link if parts.scheme in ("http", "https") and parts.hostname else None
    return None


def as_moment(cell: object, zone: tzinfo) -> datetime | None:
    text = cell.isoformat() if isinstance(cell, date | time) else as_text(cell)
    if text is None:
        return None
    if moment := parse_time(text, zone) or _from_number(text, zone):
        return moment
    if _UNDATED.fullmatch(text):
        return None
    if date_order(text) == "month first":
        raise InputError(f"{text[:60]!r} has the month first; write the file's dates as 2023-12-04")
    raise InputError(
        f"{text[:60]!r} is not a date; write 2023-12-04 20:01, 4 Desember 2023 or 04/12/2023 (day first)"
    )


def date_order(cell: object) -> Literal["day first", "month first", "either"] | None:
    """What a date such as 04/12/2023 shows of its order. None for any other, where order does not matter."""
    numeric = _NUMERIC_DATE.match(cell[:100]) if isinstance(cell, str) else None
    first, second = map(int, numeric.groups()) if numeric else (0, 0)
    if first == second or not 0 < min(first, second) <= 12 or max(first, second) > 31:
        return None
    return "day first" if first > 12 else "month first" if second > 12 else "either"


def _from_number(text: str, zone: tzinfo) -> datetime | None:
    """A spreadsheet's count of days, or Unix seconds or milliseconds. Their ranges do not overlap."""
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    if _SPREADSHEET_DAYS[0] <= number < _SPREADSHEET_DAYS[1]:
        return datetime(1899, 12, 30, tzinfo=zone) + timedelta(seconds=round(number * 86_400))
    for seconds in (number, number / 1000):
        if _UNIX_SECONDS[0] <= seconds < _UNIX_SECONDS[1]:
            return datetime.fromtimestamp(seconds, zone)
    return None


def is_prose(cell: object) -> bool:
    """Whether the cell is long enough to be an article's text."""
    return isinstance(cell, str) and cell.count(" ") >= _PROSE_WORDS
