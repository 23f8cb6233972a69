"""Time zones, and sanity checks on the times that feeds and pages state."""

from collections.abc import Sequence
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from ringkas.errors import InputError

ZONES = {name: timezone(timedelta(hours=hours)) for name, hours in (("WIB", 7), ("WITA", 8), ("WIT", 9))}
CLOCK_SLACK = timedelta(minutes=10)
_SCHEDULED = timedelta(hours=2)
# An earlier time is a placeholder, such as 1 January 1970.
FIRST_YEAR = 1990


def read_zone(name: str) -> tzinfo:
    try:
        return ZONES.get(name.upper()) or ZoneInfo(name)
    except (LookupError, OSError, ValueError) as error:
        raise InputError(
            f"unknown time zone {name!r}; use WIB, WITA, WIT or one like Asia/Jakarta"
        ) from error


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
