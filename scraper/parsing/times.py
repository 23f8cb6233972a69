"""Time zones, and sanity checks on the times that feeds and pages state."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from ringkas.errors import InputError
from ringkas.text.dates import parse_time

ZONES = {name: timezone(timedelta(hours=hours)) for name, hours in (("WIB", 7), ("WITA", 8), ("WIT", 9))}
CLOCK_SLACK = timedelta(minutes=10)
_SCHEDULED = timedelta(hours=2)
# An earlier time is a placeholder, such as 1 January 1970.
FIRST_YEAR = 1990

_DAY_IN_URL = re.compile(r"/(20\d\d)(/?)(\d\d)\2(\d\d)(?:/|\d{6}-)")
_TIME_IN_TEXT = re.compile(
    r"(?<![\d/.-])(?:\d\d? [a-z]{3,9},? \d{4}|\d\d?[/-]\d\d?[/-]\d{4}|\d{4}[/-]\d\d[/-]\d\d"
    r"|[a-z]{3,9} \d\d?, \d{4})"
    r"(?P<clock>(?:[ ,|/·•–—t-]{1,4}|,? (?:pukul|jam) )\d\d?[:.]\d\d(?::\d\d(?:\.\d+)?)?"
    r"(?: ?[ap]m\b)?(?: ?(?:wib|wita|wit|z)\b|[+-]\d\d:?\d\d)?)?",
    re.IGNORECASE,
)
_MAX_LABEL = 12  # characters around a date that stands alone, such as a weekday


def read_zone(name: str) -> tzinfo:
    try:
        return ZONES.get(name.upper()) or ZoneInfo(name)
    except (LookupError, OSError, ValueError) as error:
        raise InputError(
            f"unknown time zone {name!r}; use WIB, WITA, WIT or one like Asia/Jakarta"
        ) from error


def find_time(text: str, zone: tzinfo, alone: bool = False) -> tuple[datetime | None, bool]:
    """The first date in a line such as a byline, and whether it has a time of day.

    With `alone`, only a date that is nearly all of the text counts.
    """
    for found in _TIME_IN_TEXT.finditer(text):
        if (not alone or len(text) - len(found[0]) <= _MAX_LABEL) and (time := parse_time(found[0], zone)):
            return time, bool(found["clock"])
    return None, False


def day_in_url(url: str) -> date | None:
    """The day in a path such as /2026/08/12/, /20260812/ or /20260812133250-."""
    found = _DAY_IN_URL.search(url)
    time = parse_time(f"{found[1]}-{found[3]}-{found[4]}") if found else None
    return time.date() if time else None


def plausible_times(times: Sequence[datetime | None], zone: tzinfo, now: datetime) -> list[datetime | None]:
    """The times of one feed or page, with None for any that cannot be true.

    GMT times some hours in the future mean that the site labels local time as GMT, so all its GMT times
    are reread as local. A single time that is only slightly ahead is taken for a scheduled post instead.
    """
    latest = now + CLOCK_SLACK
    known = [time if time and time.year >= FIRST_YEAR else None for time in times]
    ahead = [time - now for time in known if time and _as_local(time, zone) <= latest < time]
    scheduled = len(ahead) == 1 < len(known) and ahead[0] <= _SCHEDULED
    if ahead and not scheduled:
        known = [time and _as_local(time, zone) for time in known]
    return [time if time and time <= latest else None for time in known]


def is_mislabelled_gmt(time: datetime | None, known: datetime | None) -> bool:
    """Whether `time` is really `known` in Indonesian local time, wrongly labelled GMT."""
    if not time or not known or time.utcoffset():
        return False
    return any(abs(_as_local(time, zone) - known) <= CLOCK_SLACK for zone in ZONES.values())


def _as_local(time: datetime, zone: tzinfo) -> datetime:
    return time if time.utcoffset() else time.replace(tzinfo=zone)
