"""The parameters of a scheduled report."""

from dataclasses import replace
from typing import Self

from pydantic import Field, model_validator

from ringkas.messages import LanguageCode
from storage.filters import Filters
from workers.reports.formats import ReportFormat, format_of
from workers.reports.request import ReportRequest
from workers.settings.base import Section, SettingsPath
from workers.settings.destinations import Names
from workers.settings.schedules import FilterSettings


class ReportSettings(Section):
    filters: FilterSettings = Filters()
    watchlist: str | None = None
    subject: str | None = None
    versus: Names = ()
    title: str | None = None
    logo: SettingsPath | None = None
    language: LanguageCode | None = None
    path: SettingsPath | None = None
    destinations: Names = ()
    formats: tuple[ReportFormat, ...] = Field((ReportFormat.PDF, ReportFormat.XLSX), min_length=1)

    def request(self) -> ReportRequest:
        """With no period, the last seven days."""
        filters = (
            self.filters if self.filters.since or self.filters.until else replace(self.filters, since="7d")
        )
        return ReportRequest(
            filters, self.subject, self.versus, title=self.title, logo=self.logo, language=self.language
        )

    @model_validator(mode="after")
    def _goes_somewhere(self) -> Self:
        if not self.path and not self.destinations:
            raise ValueError("a report needs a path, destinations, or both")
        if self.path:
            format_of(self.path)
        self.request()
        return self
