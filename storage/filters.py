"""Which articles are meant, as a person writes it. Search, export, batches and schedules all take this."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ringkas.errors import InputError

DEFAULT_ZONE = "Asia/Jakarta"
_AGO = re.compile(r"(\d{1,5})\s*([hdw])", re.IGNORECASE)
_UNITS = {"h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}
_DAYS_BACK = {"today": 0, "hari ini": 0, "yesterday": 1, "kemarin": 1}


@dataclass(frozen=True, kw_only=True)
class Filters:
    query: str | None = None
    topics: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()  # a region's name, "national" or "regional"
    sections: tuple[str, ...] = ()
    since: str | None = None  # a day, a time, "today", "yesterday", or an age such as 24h, 7d or 2w
    until: str | None = None  # likewise; a day counts whole
    min_confidence: float | None = None
    method: str | None = None
    zone: str = DEFAULT_ZONE

    def period(self, now: datetime | None = None) -> tuple[datetime | None, datetime | None]:
        """The first moment that counts, and the first that no longer does."""
        local = (now or datetime.now(UTC)).astimezone(time_zone(self.zone))
        start = _span(self.since, local)[0] if self.since else None
        end = _span(self.until, local)[1] if self.until else None
        if start and end and start > end:
            raise InputError(f"since ({self.since}) is after until ({self.until})")
        return start, end

    def pinned(self, now: datetime) -> Self:
        """The same filters with "7d" and the like fixed as seen from `now`."""
        start, end = self.period(now)
        return replace(
            self, since=start.isoformat() if start else None, until=end.isoformat() if end else None
        )


def time_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(f"unknown time zone {name!r}; write a name such as {DEFAULT_ZONE}") from None


def _span(text: str, now: datetime) -> tuple[datetime, datetime]:
    from ringkas.text.dates import parse_time

    text = text.strip()
    if age := _AGO.fullmatch(text):
        moment = now - int(age[1]) * _UNITS[age[2].lower()]
        return moment, moment
    if text.lower() in _DAYS_BACK:
        day = datetime.combine(now.date() - timedelta(_DAYS_BACK[text.lower()]), time(), now.tzinfo)
        return day, day + timedelta(days=1)
    found = parse_time(text, now.tzinfo or UTC)
    if found is None:
        raise InputError(f"{text!r} is not a date; write it as 2026-08-12, 12/08/2026, yesterday, 24h or 7d")
    whole_day = found.time() == time() and ":" not in text
    return found, found + timedelta(days=whole_day)
