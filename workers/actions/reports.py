"""Making a media report, and sending it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from ringkas.messages.language import LANGUAGES
from ringkas.tone.labels import tone_named
from ringkas.tone.model_file import load_tone_model
from ringkas.tone.subjects import subject_named
from storage.database.connection import now
from storage.filters import Filters
from storage.reports.clippings import Clipping
from workers.actions.watchlists import find_watchlist
from workers.context import Context
from workers.reports.coverage import load_coverage
from workers.reports.figures import gather
from workers.reports.formats import ReportFormat
from workers.reports.logo import load_logo
from workers.reports.report import Report, report_file
from workers.reports.request import ReportRequest
from workers.reports.sending import check_sizes, notification_of
from workers.watchlists.deliveries import queue_notification

__all__ = ["for_watchlist", "list_by_tone", "make_report", "queue_report", "report_file"]


def make_report(context: Context, request: ReportRequest, moment: datetime | None = None) -> Report:
    """`moment` is what periods such as "7d" count back from; by default, now."""
    settings = context.settings
    path = request.logo or settings.logo
    logo = load_logo(path) if path else None
    model = load_tone_model(settings.analysis.tone_model) if request.subject else None
    with context.database.read() as connection:
        figures = gather(connection, request, model, moment or now())
    return Report(request, figures, LANGUAGES[request.language or settings.language], logo)


def list_by_tone(context: Context, filters: Filters, tone: str, towards: Sequence[str]) -> list[Clipping]:
    """The matches that a report counts under this tone towards a subject, given its names. Newest first."""
    subject_named(towards)
    wanted, model = tone_named(tone), load_tone_model(context.settings.analysis.tone_model)
    with context.database.read() as connection:
        clippings = load_coverage(connection, filters, towards, model)
    return [one for one in clippings if one.tone == wanted and not one.passing]


def for_watchlist(context: Context, name: str, request: ReportRequest) -> ReportRequest:
    """The watchlist's search, subject, rivals and language. Whatever the request states takes their place."""
    watchlist = find_watchlist(context, name)
    stated = {one.field: getattr(request.filters, one.field) for one, _ in request.filters.given()}
    return replace(
        request,
        filters=replace(watchlist.filters, **stated),
        subject=request.subject or watchlist.subject,
        rivals=request.rivals or watchlist.rivals,
        language=request.language or watchlist.language,
    )


def queue_report(
    context: Context, report: Report, formats: Sequence[ReportFormat], destinations: Sequence[str], key: str
) -> None:
    """Queue it for each destination that has not had this key (letters, digits and hyphens)."""
    files = [report_file(report, format) for format in dict.fromkeys(formats)]
    check_sizes(context.settings, destinations, files)
    message = notification_of(report, files)
    with context.database.write() as connection:
        queue_notification(connection, context.settings, destinations, key, message)
