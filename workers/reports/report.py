"""A finished report, and its files."""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

from ringkas.messages.language import Language
from ringkas.text.tokens import fold
from workers.reports.composing import compose
from workers.reports.document import ReportDocument
from workers.reports.figures import Figures
from workers.reports.formats import MEDIA_TYPES, ReportFormat
from workers.reports.logo import Logo
from workers.reports.request import ReportRequest
from workers.reports.wording import Wording


@dataclass(frozen=True, slots=True)
class ReportFile:
    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class Report:
    request: ReportRequest
    figures: Figures
    language: Language
    logo: Logo | None

    @cached_property
    def document(self) -> ReportDocument:
        return compose(self.figures, Wording(self.request, self.language), self.logo)


def report_file(report: Report, format: ReportFormat) -> ReportFile:
    content = import_module(f"workers.reports.writers.{format}").write(report.document)
    words = "-".join(re.findall("[a-z0-9]+", fold(report.document.title)))[:80].rstrip("-") or "report"
    period = report.figures.period
    days = dict.fromkeys((period.since.date().isoformat(), period.last_day.isoformat()))
    return ReportFile(f"{words}_{'_'.join(days)}.{format}", MEDIA_TYPES[format], content)
