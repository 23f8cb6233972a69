"""A watchlist: a saved search, and what to send about it. The settings and the page use the same keys."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import islice, pairwise
from math import ceil
from typing import Annotated, Self

from cronsim import CronSim
from pydantic import Field, field_validator, model_validator

from ringkas.errors import InputError
from ringkas.messages import LanguageCode, Message
from storage.filters import Filters
from storage.search.query import NOTHING, parse
from workers.reports.formats import ReportFormat
from workers.reports.request import ReportRequest
from workers.settings.base import Section
from workers.settings.destinations import Destination, Name, Names
from workers.settings.jobs import ScheduledDigest, ScheduledReport
from workers.settings.schedules import FilterSettings, Timing

DestinationSettings = Annotated[Destination, Field(discriminator="type")]

MAX_REPORTS = 5
LONGEST_AGE_HOURS = 7 * 24


class WatchlistSettings(Section):
    name: Name
    query: str | None = None
    filters: FilterSettings = Filters()
    subject: str | None = Field(None, max_length=200, description="Judge tone towards this name.")
    rivals: Names = Field((), description="Names or queries to compare it with.")
    destinations: Names = Field((), max_length=100, description="Names from `[[destinations]]`.")
    paused: bool = Field(False, description="Send nothing.")
    alerts: bool = Field(True, description="Send an alert for each new story.")
    only_negative: bool = Field(False, description="Alert only at a story's first negative article.")
    spike_alerts: bool = Field(False, description="Send an alert when the volume rises suddenly.")
    max_age_hours: float = Field(24, gt=0, le=LONGEST_AGE_HOURS, description="Older articles raise no alert.")
    digest: str | None = Field(None, description="A cron line.")
    digest_since: str | None = Field(None, description="Default: the longest gap between two digests.")
    report: Names = Field((), max_length=MAX_REPORTS, description="Cron lines, such as a daily and a weekly.")
    report_formats: tuple[ReportFormat, ...] = Field((ReportFormat.PDF, ReportFormat.XLSX), min_length=1)
    language: LanguageCode | None = Field(None, description="Of its alerts, digests and reports.")

    def filters_in(self, zone: str) -> Filters:
        """Its whole search: the query and the filters, without the articles marked irrelevant."""
        return replace(self.filters, query=self.query or self.filters.query, relevant_to=self.name, zone=zone)

    def schedules(self) -> list[ScheduledDigest | ScheduledReport]:
        """The entries of `[[schedules]]` that `digest` and `report` stand for. None while it is paused."""
        return [] if self.paused else self._schedules()

    def _schedules(self) -> list[ScheduledDigest | ScheduledReport]:
        name, shared = (
            f"watchlist {self.name}",
            {"destinations": self.destinations, "language": self.language},
        )
        entries: list[ScheduledDigest | ScheduledReport] = []
        if self.digest:
            since = self.digest_since or _longest_gap(self.digest)
            filters = replace(self.filters_in(self.filters.zone), since=since)
            digest = {"name": name, "cron": self.digest, "job": "digest", "title": self.name}
            entries.append(ScheduledDigest.model_validate(digest | shared | {"filters": filters}))
        for number, cron in enumerate(self.report, 1):
            report = {
                "name": f"{name}/report {number}",  # no watchlist's name has a slash, so this is unique
                "cron": cron,
                "job": "report",
                "watchlist": self.name,
                "filters": Filters(since=_longest_gap(cron)),
                "formats": self.report_formats,
            }
            entries.append(ScheduledReport.model_validate(report | shared))
        return entries

    @field_validator("digest")
    @classmethod
    def _is_cron(cls, line: str | None) -> str | None:
        return line if line is None else Timing(name="digest", cron=line).cron

    @field_validator("report")
    @classmethod
    def _are_cron(cls, lines: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(Timing(name="report", cron=line).cron for line in lines))

    @model_validator(mode="after")
    def _can_match(self) -> Self:
        if self.query and self.filters.query:
            raise InputError(Message("give the query once, not in filters as well"))
        filters = self.filters_in(Filters().zone)
        query = parse(filters.query)
        if query == NOTHING:
            raise InputError(Message("the query has no word in it, so it would never match"))
        if query is None and replace(filters, query=None, relevant_to=None) == Filters():
            raise InputError(Message("a watchlist needs a query, filters, or both"))
        return self

    @model_validator(mode="after")
    def _can_be_reported(self) -> Self:
        filters = self.filters_in(Filters().zone)
        ReportRequest(filters, self.subject, self.rivals)  # checks the subject and the number of rivals
        for rival in self.rivals:
            parse(Filters(query=rival).query)
        if self.subject and not self.subject.isprintable():
            raise InputError(Message("the subject must be one line of text"))
        if self.rivals and not (filters.query or filters.entities):
            raise InputError(
                "rivals need a query to be compared with, such as {example}", example="Pertamina"
            )
        return self

    @model_validator(mode="after")
    def _can_be_scheduled(self) -> Self:
        if self.digest_since and not self.digest:
            raise ValueError('digest_since needs a digest, such as digest = "0 7 * * *"')
        if self.digest and not self.destinations:
            raise InputError(Message("a digest needs destinations"))
        if self.report and not self.destinations:
            raise InputError(Message("a scheduled report needs destinations"))
        self._schedules()  # raises if digest_since is not a period
        return self


@lru_cache(maxsize=256)
def _longest_gap(cron: str) -> str:
    """The longest time between two occurrences. A period of this length leaves out no news."""
    times = islice(CronSim(cron, datetime(2026, 1, 1, tzinfo=UTC)), 200)
    gap = max((later - earlier for earlier, later in pairwise(times)), default=timedelta(days=1))
    return f"{min(ceil(gap / timedelta(hours=1)), 366 * 24)}h"
