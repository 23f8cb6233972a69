"""Which of the times that feeds and pages state can be believed."""

from collections.abc import Sequence
from datetime import datetime, timedelta, timezone, tzinfo
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from ringkas.errors import InputError

if TYPE_CHECKING:
    from scraper.articles import Article

ZONES = {name: timezone(timedelta(hours=hours)) for name, hours in (("WIB", 7), ("WITA", 8), ("WIT", 9))}
CLOCK_SLACK = timedelta(minutes=10)
_SCHEDULED = timedelta(hours=2)
# Earlier times are a missing value that was printed anyway, such as 1 January 1970.
FIRST_YEAR = 1990


def read_zone(name: str) -> tzinfo:
    try:
        return ZONES.get(name.upper()) or ZoneInfo(name)
    except (LookupError, OSError, ValueError) as error:
        raise InputError(
            f"unknown time zone {name!r}; use WIB, WITA, WIT or one like Asia/Jakarta"
        ) from error


def mend_times(times: Sequence[datetime | None], zone: tzinfo, now: datetime) -> list[datetime | None]:
    """The times of one feed or page, with None for any that cannot be true.

    Local time labelled GMT shows as times some hours ahead, which give away all the others. One among
    many that is only a little ahead is likelier to be a scheduled post.
    """
    latest = now + CLOCK_SLACK
    known = [time if time and time.year >= FIRST_YEAR else None for time in times]
    ahead = [time - now for time in known if time and _as_local(time, zone) <= latest < time]
    scheduled = len(ahead) == 1 < len(known) and ahead[0] <= _SCHEDULED
    if ahead and not scheduled:
        known = [time and _as_local(time, zone) for time in known]
    return [time if time and time <= latest else None for time in known]


def settle_time(feed_time: datetime | None, article: "Article | None", now: datetime) -> datetime | None:
    """When an article was published, never later than `now`. None when nobody says.

    The page's machine-readable time with an offset wins, then the feed's, then any other on the page.
    """
    page_time = article.published_at if article else None
    trusted = article and article.exact_time and not _is_mislabelled(page_time, feed_time)
    order = (page_time, feed_time) if trusted else (feed_time, page_time)
    return next((min(time, now) for time in order if time and time <= now + CLOCK_SLACK), None)


def _is_mislabelled(time: datetime | None, known: datetime | None) -> bool:
    """Whether a time in GMT is the known one as an Indonesian clock shows it."""
    if not time or not known or time.utcoffset():
        return False
    return any(abs(_as_local(time, zone) - known) <= CLOCK_SLACK for zone in ZONES.values())


def _as_local(time: datetime, zone: tzinfo) -> datetime:
    return time if time.utcoffset() else time.replace(tzinfo=zone)
