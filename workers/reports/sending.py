"""A report as a message: its opening as the text, and its files attached."""

from base64 import b64encode
from collections.abc import Sequence

from ringkas.errors import InputError
from workers.reports.document import Paragraph
from workers.reports.report import Report, ReportFile
from workers.settings.root import Settings
from workers.watchlists.limits import limits_of
from workers.watchlists.messages import Attachment, Notification, as_subject


def notification_of(report: Report, files: Sequence[ReportFile]) -> Notification:
    document, figures = report.document, report.figures
    opening = [block.text for block in document.sections[0].blocks if isinstance(block, Paragraph)]
    data = {
        "title": document.title,
        "since": figures.period.since.isoformat(),
        "until": figures.period.until.isoformat(),
        "articles": figures.total.articles,
        "tones": figures.total.tones,
        "passing": figures.total.passing,
        "opening": opening,
    }
    attachments = [
        Attachment(name=file.name, media_type=file.media_type, base64=b64encode(file.content).decode())
        for file in files
    ]
    text = "\n\n".join(opening)
    return Notification("report.ready", as_subject(document.footer), text, "", data, attachments=attachments)


def check_sizes(settings: Settings, destinations: Sequence[str], files: Sequence[ReportFile]) -> None:
    for name in destinations:
        limits = limits_of(settings, name)
        size = sum(sorted((len(file.content) for file in files), reverse=True)[: limits.files])
        if size > limits.file_bytes:
            raise InputError(
                "the report has {size:,.1f} MB, and {destination} takes {limit:,} MB; "
                "send fewer formats or days",
                size=size / 1e6,
                destination=name,
                limit=limits.file_bytes // 10**6,
            )
