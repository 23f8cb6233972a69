"""Choose which children of a sitemap index to read, for the latest news or for a past period."""

import re
from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from urllib.parse import urlsplit

from ringkas.text.dates import parse_time
from scraper.listings.entries import RawEntry
from scraper.urls import web_url

Period = tuple[date, date]  # the first and last day

MAX_SITEMAPS = 200
MAX_NEWS_PER_SERIES = 20  # the numbers of news sitemaps may be sections rather than pages
MAX_OTHERS_PER_SERIES = 5
_DORMANT_AFTER = timedelta(days=30)
_ZONE_SLACK = timedelta(days=1)

_NEWS = re.compile(r"news(?:sitemap)?(?![a-z])")
_WEB = re.compile(r"(?<![a-z])web(?![a-z])")
_NOT_ARTICLES = re.compile(
    r"(?<![a-z])(?:images?|videos?|tags?|categor(?:y|ies)|authors?|users|attachments?|newsletters?)(?![a-z])"
    r"|^pages?[-_]sitemap|posts-page"
)
_NESTED_INDEX = re.compile(r"sitemap(?:[-_]?index)?\.xml")
_DAY_FIRST = re.compile(r"(?<!\d)(\d\d)([-_])(\d\d)\2(20\d\d)(?!\d)")
_DATE_IN_NAME = re.compile(
    r"(?<!\d)(199\d|20\d\d)(?:(?:[-_/]?|&\w+=)(0[1-9]|1[0-2]|(?<==)[1-9])"
    r"(?:(?:[-_/]?|&d\w*=)(0[1-9]|[12]\d|3[01]|(?<==)[1-9]))?)?(?!\d)"
)


@dataclass(frozen=True, slots=True)
class _Sitemap:
    url: str
    path: str  # with the query, in lower case
    modified: datetime | None

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def is_news(self) -> bool:
        return bool(_NEWS.search(self.path)) and not _WEB.search(self.name)


def choose_sitemaps(entries: Sequence[RawEntry], index_url: str, period: Period | None) -> tuple[str, ...]:
    """The sitemaps that may list articles of `period`, or the latest articles if there is none."""
    sitemaps = [one for one in _read(entries) if one.url != index_url and not _NOT_ARTICLES.search(one.name)]
    if period:
        return tuple(one.url for series in _series(sitemaps) for one in _covering(series, period))
    sitemaps = _without_dormant(sitemaps)
    if any(one.is_news for one in sitemaps):  # the others repeat what the news sitemaps list
        sitemaps = [one for one in sitemaps if one.is_news or _NESTED_INDEX.match(one.name)]
    return tuple(one.url for series in _series(sitemaps) for one in _latest(series))[-MAX_SITEMAPS:]


def series_of(address: str) -> str:
    """Sitemaps whose addresses differ only in their numbers continue each other."""
    return re.sub(r"\d+", "", address)


def _read(entries: Iterable[RawEntry]) -> list[_Sitemap]:
    found = {}
    for entry in entries:
        if url := web_url(entry.link, entry.base):
            parts = urlsplit(url.lower())
            found[url] = _Sitemap(url, f"{parts.path}?{parts.query}", parse_time(entry.modified))
    return list(found.values())


def _series(sitemaps: Iterable[_Sitemap]) -> list[list[_Sitemap]]:
    groups = defaultdict(list)
    for sitemap in sitemaps:
        groups[series_of(sitemap.path)].append(sitemap)
    return list(groups.values())


def _without_dormant(sitemaps: list[_Sitemap]) -> list[_Sitemap]:
    """Leave out those that last changed long before the newest one did."""
    now = datetime.now(UTC)
    newest = max((min(one.modified, now) for one in sitemaps if one.modified), default=now)
    return [one for one in sitemaps if not one.modified or newest - one.modified <= _DORMANT_AFTER]


def _latest(series: list[_Sitemap]) -> list[_Sitemap]:
    if periods := _named_periods(series):
        tomorrow = datetime.now(UTC).date() + _ZONE_SLACK
        # The period before the current one may still have gained articles since the last poll.
        last_two = sorted({period for period in periods.values() if period[0] <= tomorrow})[-2:]
        return [one for one in reversed(series) if periods[one] in last_two]
    limit = MAX_NEWS_PER_SERIES if series[0].is_news else MAX_OTHERS_PER_SERIES
    if len(series) <= limit:
        return series
    if len({one.modified for one in series}) > 1:
        return sorted(series, key=lambda one: -one.modified.timestamp() if one.modified else 0)[:limit]
    # Nothing says which end of the series is the new one. It is usually the last.
    return [*series[:-MAX_OTHERS_PER_SERIES:-1], series[0]]


def _covering(series: list[_Sitemap], period: Period) -> list[_Sitemap]:
    since, until = period[0] - _ZONE_SLACK, period[1] + _ZONE_SLACK
    if periods := _named_periods(series):
        return [one for one, (first, last) in periods.items() if first <= until and last >= since]
    return [one for one in series if not one.modified or one.modified.date() >= since]


def _named_periods(series: Iterable[_Sitemap]) -> dict[_Sitemap, Period]:
    """The year, month or day that each path names. Empty unless all name one: 2019 may be a page number."""
    periods = {}
    for sitemap in series:
        if not (found := _DATE_IN_NAME.search(_DAY_FIRST.sub(r"\4-\3-\1", sitemap.path))):
            return {}
        year, month, day = (int(part or 0) for part in found.groups())
        days = monthrange(year, month or 12)[1]
        day = min(day, days)
        periods[sitemap] = (date(year, month or 1, day or 1), date(year, month or 12, day or days))
    return periods
