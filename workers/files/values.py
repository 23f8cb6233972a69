"""A cell as the value that a field needs, however a person or a program wrote it."""

import ast
import json
import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from urllib.parse import urlsplit

from ringkas.errors import InputError
from ringkas.text.dates import parse_time
from workers.files.limits import MAX_TAGS, storable

# What scrapers, data frames and spreadsheets put where there is no value.
_NOTHING = {"", "-", "–", "—", "--", "[]", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "\\n"}
_NOTHING |= {"tidak ada", "tidak ditemukan"}
_NUMBER = re.compile(r"[0-9]{5,13}(?:[.,][0-9]+)?")
# Portals show today's articles with no date, and on which day they were copied is not known.
_UNDATED = re.compile(
    r"(?:\d+ ?|se|beberapa )(?:detik|menit|jam|hari|minggu|pekan|bulan|tahun) (?:yang |yg )?lalu"
    r"|(?:\d+|an?) (?:second|minute|hour|day|week|month|year)s? ago|baru saja|kemarin|\d\d:\d\d WI(?:B|TA?)",
    re.IGNORECASE,
)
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
    if text.count("<") > MAX_TAGS:
        raise InputError(f"the text has more than {MAX_TAGS:,} HTML tags")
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
    raise InputError(f"{text[:60]!r} is not a date; write 2023-12-04 20:01, 4 Desember 2023 or 04/12/2023")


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
    parts = cell if isinstance(cell, list) else [cell]
    return sum(part.count(" ") for part in parts if isinstance(part, str)) >= _PROSE_WORDS


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and (not cell or cell.isspace()))
