"""Which articles are meant, as a person writes it. Search, export, batches and schedules all take this."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ringkas.errors import InputError
from ringkas.summaries.options import METHODS

DEFAULT_ZONE = "Asia/Jakarta"
_INDONESIAN_ZONES = {"WIB": DEFAULT_ZONE, "WITA": "Asia/Makassar", "WIT": "Asia/Jayapura"}
MAX_CHARACTERS = 1000  # of the query, and of any other value
MAX_VALUES = 100  # of one filter
LARGEST_ID = 2**63 - 1
_YEARS = range(1900, 2171)  # what the index can tell apart
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_AGO = re.compile(r"(\d{1,5})\s*([hdw])", re.IGNORECASE)
_UNITS = {"h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}
_DAYS_BACK = {"today": 0, "hari ini": 0, "yesterday": 1, "kemarin": 1}


@dataclass(frozen=True, kw_only=True)
class Filters:
    """All must hold, and of a filter's several values any one. Raises InputError for a wrong value."""

    query: str | None = None
    topics: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()  # a region's name, "national" or "regional"
    sections: tuple[str, ...] = ()
    since: str | None = None  # a day, a time, "today", "yesterday", or an age such as 24h, 7d or 2w
    until: str | None = None  # likewise; a day counts whole
    min_confidence: float | None = None
    method: str | None = None
    story: int | None = None
    zone: str = DEFAULT_ZONE

    def __post_init__(self) -> None:
        for name in "query", "since", "until":
            _check_text(name, getattr(self, name) or "")
        for name in "topics", "sources", "regions", "sections":
            if len(values := getattr(self, name)) > MAX_VALUES:
                raise InputError(
                    "{count} {name} were given, and the limit is {limit}",
                    count=len(values),
                    name=name,
                    limit=MAX_VALUES,
                )
            for value in values:
                _check_text(name.removesuffix("s"), value)
        if self.method and self.method not in METHODS:
            raise InputError(
                "unknown summary method {method!r}; choose from {choices}",
                method=self.method,
                choices=", ".join(METHODS),
            )
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise InputError(
                "min_confidence must be a number from 0 to 1, not {min_confidence}",
                min_confidence=self.min_confidence,
            )
        if self.story is not None and not 0 < self.story <= LARGEST_ID:
            raise InputError("{story} is not a story's id; `ringkas stories` lists them", story=self.story)
        zone = time_zone(self.zone)
        for text in filter(None, (self.since, self.until)):
            _span(text, datetime.now(zone))

    def period(self, now: datetime | None = None) -> tuple[datetime | None, datetime | None]:
        """The first moment that counts, and the first that no longer does."""
        local = (now or datetime.now(UTC)).astimezone(time_zone(self.zone))
        start = _span(self.since, local)[0] if self.since else None
        end = _span(self.until, local)[1] if self.until else None
        if start and end and start >= end and self.since != self.until:
            raise InputError("since ({since}) is after until ({until})", since=self.since, until=self.until)
        return start, end

    def pinned(self, now: datetime) -> Self:
        """The same filters with "7d" and the like fixed as seen from `now`."""
        start, end = self.period(now)
        return replace(
            self, since=start.isoformat() if start else None, until=end.isoformat() if end else None
        )


def time_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(_INDONESIAN_ZONES.get(name.upper(), name))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(
            "unknown time zone {name!r}; write a name such as {default_zone}",
            name=name,
            default_zone=DEFAULT_ZONE,
        ) from None


def _check_text(name: str, text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            "the {name} has {count:,} characters, and the limit is {limit:,}",
            name=name,
            count=len(text),
            limit=MAX_CHARACTERS,
        )
    if found := _UNSTORABLE.search(text):
        raise InputError(
            "the {name} holds {found!a}, which is not text; type it again as UTF-8", name=name, found=found[0]
        )


def _span(text: str, now: datetime) -> tuple[datetime, datetime]:
    start, length = _start_and_length(text.strip(), now)
    if start.year not in _YEARS:
        raise InputError(
            "{text!r} is in the year {year}; give a date from {first} to {last}",
            text=text,
            year=start.year,
            first=_YEARS[0],
            last=_YEARS[-1],
        )
    return start, start + length


def _start_and_length(text: str, now: datetime) -> tuple[datetime, timedelta]:
    from ringkas.text.dates import parse_time

    if age := _AGO.fullmatch(text):
        return now.astimezone(UTC) - int(age[1]) * _UNITS[age[2].lower()], timedelta()
    if text.lower() in _DAYS_BACK:
        day = datetime.combine(now.date() - timedelta(_DAYS_BACK[text.lower()]), time(), now.tzinfo)
        return day, timedelta(days=1)
    found = parse_time(text, now.tzinfo or UTC)
    if found is None:
        raise InputError(
            "{text!r} is not a date; write it as 2026-08-12, 12/08/2026, yesterday, 24h or 7d", text=text
        )
    whole_day = found.time() == time() and ":" not in text
    return found, timedelta(days=whole_day)
