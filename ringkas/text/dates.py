"""Times as feeds, Indonesian pages and spreadsheets write them.

General date parsers guess: they swap day and month when the first reading fails, fill gaps from today and
drop zones that they do not know. Here a text is read one way, or not at all.
"""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

WIB = timezone(timedelta(hours=7), "WIB")

_MAX_CHARACTERS = 200
# Outside these, a date is a placeholder such as 0001-01-01, or a typing slip.
_YEARS = range(1900, 2200)

_MONTH_NAMES = (
    "januari january jan",
    "februari february pebruari feb peb",
    "maret march mar mrt",
    "april apr",
    "mei may",
    "juni june jun",
    "juli july jul",
    "agustus august agu ag ags agt agus agst aug",
    "september sep sept",
    "oktober october okt oct",
    "november nopember nov nop",
    "desember december des dec",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}

_ZONE_HOURS = {"wib": 7, "wita": 8, "wit": 9, "z": 0, "ut": 0, "utc": 0, "gmt": 0, "sgt": 8, "myt": 8}
_ZONE_HOURS |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}

_CLOCK = r"""
    (?P<hour>\d\d?)(?:[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?|(?=\ ?[ap]\.?m))
    (?:\ ?(?P<half>[ap])\.?m\b\.?)?
"""
_ZONE = r"(?:,?\ ?\(?(?P<zone>(?:gmt|utc)?\ ?[+-]\d\d?(?::?\d\d)?|[a-z]{1,4})\)?)?"
_GAP = r"[ ,|@·•–—/-]+(?:(?:pukul|pkl\.?|jam|at)\ )?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_DATES = (
    rf"(?P<day>\d\d?)(?:st|nd|rd|th)?[ ./-]*(?P<month>[a-z]+)[ .,/'-]*{_YEAR}",
    rf"(?P<day>\d\d?)\ ?[ ./-]\ ?(?P<month>\d\d?)\ ?[ ./-]\ ?{_YEAR}",
    r"(?P<year>\d{4})[ ./-](?P<month>\d\d?|[a-z]+)[ ./-](?P<day>\d\d?)",
    r"\b(?P<month>[a-z]+)\.?[ -](?P<day>\d\d?)(?:st|nd|rd|th)?,?[ -](?P<year>\d{4})",
)
_SHAPES = (
    *(rf"{date}\)?(?:(?:{_GAP}|\ ?(?:t|wib|wita?)){_CLOCK}{_ZONE})?" for date in _DATES),
    *(rf"{_CLOCK}{_ZONE}{_GAP}(?:[a-z']+,?\ )?{date}" for date in _DATES[:2]),
    rf"\b(?P<month>[a-z]+)\ (?P<day>\d\d?)\ {_CLOCK}{_ZONE}\ (?P<year>\d{{4}})",
)


@lru_cache(maxsize=len(_SHAPES))
def _pattern(shape: str) -> re.Pattern[str]:
    """Words may come first (a weekday, "Tayang:"), and a remark in brackets or a zone's name last."""
    remark = r"\ \([a-z ]+\)|(?:(?<=[+-]\d{4})|(?<=[+-]\d\d:\d\d))\ [a-z]{3,4}"
    return re.compile(rf"\D*{shape}(?:{remark})?\)?\.?", re.VERBOSE | re.ASCII)


def parse_time(text: str, zone: tzinfo = WIB) -> datetime | None:
    """The moment that the text names, or None if it names none or an impossible one.

    Numeric dates are day first unless they start with a four-digit year. `zone` applies when the text names
    none. A date with no time is its midnight.
    """
    if len(text := text.strip()) > _MAX_CHARACTERS:
        return None
    moment = _from_iso(text) or _from_words(" ".join(text.lower().split()))
    if moment is None or moment.year not in _YEARS:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def _from_iso(text: str) -> datetime | None:
    # The standard library would also read a Unix time as a date, and the Indonesian 20.01 as 20:00:00.01.
    extended = text[4:5] == "-" and text[10:11] in "T " and text[13:14] != "."
    basic = text[:8].isdigit() and text[8:9] in "T"
    try:
        return datetime.fromisoformat(text) if extended or basic else None
    except ValueError:
        return None


def _from_words(text: str) -> datetime | None:
    for shape in _SHAPES:
        if match := _pattern(shape).fullmatch(text):
            try:
                return _assemble(match)
            except (KeyError, ValueError):
                continue
    return None


def _assemble(match: re.Match[str]) -> datetime:
    day, month, year, zone = match.group("day", "month", "year", "zone")
    hour, minute, second, fraction, half = match.group("hour", "minute", "second", "fraction", "half")
    century = 0 if len(year) == 4 else 2000 if year < "69" else 1900
    hours = int(hour or 0)
    if half and hours <= 12:
        hours = hours % 12 + (12 if half == "p" else 0)
    return datetime(
        century + int(year),
        int(month) if month.isdigit() else _MONTHS[month],
        int(day),
        hours,
        int(minute or 0),
        int(second or 0),
        int(fraction[:6].ljust(6, "0")) if fraction else 0,
        _named_zone(zone) if zone else None,
    )


@lru_cache(maxsize=64)
def _named_zone(name: str) -> tzinfo:
    if name.isalpha():
        offset = timedelta(hours=_ZONE_HOURS[name])
    else:
        digits = re.sub(r"\D", "", name)
        hours, minutes = (digits, "0") if len(digits) <= 2 else (digits[:-2], digits[-2:])
        offset = timedelta(hours=int(hours), minutes=int(minutes)) * (-1 if "-" in name else 1)
    return timezone(offset) if offset else UTC
