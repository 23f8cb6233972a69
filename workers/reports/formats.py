"""The kinds of file that a report is written as."""

from enum import StrEnum
from pathlib import Path

from ringkas.errors import InputError


class ReportFormat(StrEnum):
    PDF = "pdf"
    DOCX = "docx"
    XLSX = "xlsx"
    HTML = "html"


_OFFICE = "application/vnd.openxmlformats-officedocument"
MEDIA_TYPES = {
    ReportFormat.PDF: "application/pdf",
    ReportFormat.DOCX: f"{_OFFICE}.wordprocessingml.document",
    ReportFormat.XLSX: f"{_OFFICE}.spreadsheetml.sheet",
    ReportFormat.HTML: "text/html",
}


def format_of(path: Path) -> ReportFormat:
    try:
        return ReportFormat(path.suffix.lower().removeprefix("."))
    except ValueError:
        raise InputError(f"{path.name} is no kind of report; end it in .pdf, .docx, .xlsx or .html") from None
