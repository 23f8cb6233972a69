"""A report's period, the period before it, and the steps by which both are counted."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from math import ceil

from sqlalchemy import Connection

from storage.filters import Filters, time_zone
from storage.reports.clippings import archive_start
from workers.stories.periods import newest_match

HOUR, DAY, WEEK = timedelta(hours=1), timedelta(days=1), timedelta(weeks=1)
_MOST_DAYS = 93
_MOST_WEEKS = 106


@dataclass(frozen=True, slots=True)
class Period:
    since: datetime  # in the reader's time zone
    until: datetime  # exclusive

    @property
    def last_day(self) -> date:
        return max(self.since, self.until - timedelta.resolution).date()

    @property
    def is_whole_days(self) -> bool:
        return self.since.time() == self.until.time() == time() and self.since < self.until

    @property
    def step(self) -> timedelta:
        length = self.until - self.since
        if length <= DAY:
            return HOUR
        return DAY if length <= _MOST_DAYS * DAY else WEEK * ceil(length / WEEK / _MOST_WEEKS)

    def steps(self) -> list["Period"]:
        """Whole hours, days or weeks, but the first and last may be cut short."""
        step, floor = self.step, self.since.replace(minute=0, second=0)
        floor = floor if step == HOUR else floor.replace(hour=0)
        starts = (floor + step * n for n in range(ceil((self.until - floor) / step)))
        return [Period(max(start, self.since), min(start + step, self.until)) for start in starts]

    def applied_to(self, filters: Filters) -> Filters:
        """Undated imports belong to no period."""
        since, until = self.since.isoformat(), self.until.isoformat()
        if self.is_whole_days:
            since, until = self.since.date().isoformat(), self.last_day.isoformat()
        return replace(filters, since=since, until=until, dated=True)


def period_of(connection: Connection, filters: Filters, moment: datetime) -> Period:
    """By default a week. With no dates it ends with the newest match, which suits an old archive too."""
    zone = time_zone(filters.zone)
    start, end = filters.period(moment)
    if not start and not end:
        last_day = (newest_match(connection, filters) - timedelta.resolution).astimezone(zone).date()
        end = datetime.combine(last_day + DAY, time(), zone)
    end = end or max(moment, start or moment)
    # The search index counts in whole seconds, and rounds a period outwards.
    since = (start or end - WEEK).replace(microsecond=0)
    until = (end + timedelta(microseconds=999_999)).replace(microsecond=0)
    return Period(since.astimezone(zone), until.astimezone(zone))


def period_before(connection: Connection, period: Period, moment: datetime) -> Period | None:
    """The same hours, a whole number of days earlier. If the period is not over, only as much as has passed.

    None if the archive does not reach back so far, since everything would then seem to have risen.
    """
    shift = DAY * max(1, ceil((period.until - period.since) / DAY))
    since, oldest = period.since - shift, archive_start(connection)
    if oldest is None or oldest > since + min(DAY, shift / 2) or moment <= period.since:
        return None
    return Period(since, min(period.until, moment.astimezone(period.until.tzinfo)) - shift)
